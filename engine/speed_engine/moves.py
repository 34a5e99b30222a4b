"""The three moves (play, draw, flip), and who has one."""

from speed_engine import events as ev
from speed_engine import rounds
from speed_engine.evolve import Ledger
from speed_engine.games import game_of
from speed_engine.model import SEATS, State


def drawable(state: State, seat: int) -> list[int]:
    """The empty slots that a player could draw into by hand."""
    player = state.players[seat]
    if not (player.draw and game_of(state).draws_by_hand(state.setup.rules)):
        return []
    return [slot for slot, cards in enumerate(player.slots) if not cards]


def can_move(state: State, seat: int) -> bool:
    return bool(state.playable(seat) or drawable(state, seat))


def is_stuck(state: State) -> bool:
    return not (can_move(state, 0) or can_move(state, 1))


def play(ledger: Ledger, event: ev.Played) -> None:
    ledger.record(event)
    state = ledger.state
    if not state.players[event.player].slots[event.slot]:
        refill = game_of(state).refill(state, event.player, event.slot, event.at)
        if refill:
            ledger.record(refill)
    settle(ledger, event.at)


def draw(ledger: Ledger, at: int, seat: int, slot: int) -> None:
    ledger.record(ev.Drew(at, seat, slot, ledger.state.players[seat].draw[0], by_hand=True))
    settle(ledger, at)


def flip(ledger: Ledger, at: int) -> None:
    for event in game_of(ledger.state).flip(ledger.state, at):
        ledger.record(event)
    settle(ledger, at)


def open_round(ledger: Ledger, at: int) -> None:
    ledger.record(ev.Opened(at))
    settle(ledger, at)


def settle(ledger: Ledger, at: int) -> None:
    """End the round or game if the table now calls for it."""
    state = ledger.state
    game = game_of(state)
    out = [seat for seat in SEATS if not game.cards_to_go(state.players[seat])]
    if out:
        rounds.go_out(ledger, at, out[0])
    elif is_stuck(state) and (ending := game.dead_end(state)):
        rounds.give_up(ledger, at, ending)
