"""A match in the words of the scenario format: "p1", "left", "10H" and milliseconds."""

from collections.abc import Iterable
from typing import Any

from speed_engine import Phase, State
from speed_engine import events as ev
from speed_engine.cards import format_stack
from speed_engine.model import PILE_NAMES, SEAT_NAMES
from speed_sim.clock import to_ms


def report_events(events: Iterable[ev.Event]) -> list[dict[str, Any]]:
    return [
        {"type": type(event).__name__.lower(), "at": to_ms(event.at), **fields}
        for event in events
        if (fields := _fields(event))
    ]


def report_table(state: State) -> dict[str, Any]:
    winner = "draw" if state.winner is None else SEAT_NAMES[state.winner]
    hands = {
        name: {"cards": list(map(format_stack, player.slots)), "draw": format_stack(player.draw)}
        for name, player in zip(SEAT_NAMES, state.players, strict=True)
    }
    return {
        "piles": list(map(format_stack, state.piles)),
        "reserves": list(map(format_stack, state.reserves)),
        **hands,
        "winner": winner if state.phase is Phase.MATCH_OVER else None,
    }


def _fields(event: ev.Event) -> dict[str, Any] | None:
    match event:
        case ev.Played(player=seat, card=card, pile=pile):
            return {"player": SEAT_NAMES[seat], "card": str(card), "pile": PILE_NAMES[pile]}
        case ev.Beaten(player=seat, card=card, by=by):
            return {"player": SEAT_NAMES[seat], "card": str(card), "by": to_ms(by)}
        case ev.Missed(player=seat, lockout=lockout):
            return {"player": SEAT_NAMES[seat], "lockout": to_ms(lockout)}
        case ev.Flipped(cards=cards):
            return {"cards": [str(card or "") for card in cards]}
        case ev.Claimed(player=seat, pile=pile):
            return {"player": SEAT_NAMES[seat], "pile": PILE_NAMES[pile]}
    return None
