"""What happens when nobody presses. Timers are derived from the state, never stored."""

from speed_engine import events as ev
from speed_engine import moves, rounds
from speed_engine.evolve import Ledger
from speed_engine.games import game_of
from speed_engine.model import SEATS, Phase, State
from speed_engine.rules import (
    BEAT,
    BEATS,
    CLAIM_WAIT,
    COUNTDOWN,
    DEAL,
    FORCE_AFTER,
    MS,
    NUDGE_AFTER,
    ROUND_BREAK,
)

_PHASE_LENGTHS = {
    Phase.COUNTDOWN: COUNTDOWN,
    Phase.CLAIM: CLAIM_WAIT,
    Phase.ROUND_OVER: ROUND_BREAK,
    Phase.GAME_OVER: ROUND_BREAK,
}


def next_due(state: State) -> int | None:
    """When the state will change by itself, if nobody presses before."""
    if state.phase is not Phase.PLAY:
        length = _PHASE_LENGTHS.get(state.phase)
        return None if length is None else state.since + length
    match len(_movers(state)):
        case 0:
            return state.moved_at + game_of(state).auto_flip_ms(state.setup.rules) * MS
        case 1:
            return state.moved_at + FORCE_AFTER
        case _:
            return None


def count_at(elapsed: int) -> tuple[int, int]:
    """This long into a countdown: the number being called (0 in the deal), and for how long."""
    beat, called_for = divmod(elapsed - DEAL, BEAT)
    return min(BEATS, max(0, beat + 1)), called_for


def nudge(state: State, at: int) -> tuple[int, int] | None:
    """The seat and slot that should glow, because that player is sitting on the only move."""
    if state.phase is not Phase.PLAY or at - state.moved_at < NUDGE_AFTER:
        return None
    movers = _movers(state)
    return (movers[0], _forced_slot(state, movers[0])) if len(movers) == 1 else None


def fire(ledger: Ledger, at: int) -> None:
    """Make happen what `next_due` said would happen at this time."""
    state = ledger.state
    match state.phase:
        case Phase.COUNTDOWN:
            moves.open_round(ledger, at)
        case Phase.PLAY if movers := _movers(state):
            _force_move(ledger, at, movers[0])
        case Phase.PLAY:
            moves.flip(ledger, at)
        case Phase.CLAIM:
            rounds.end_round(ledger, at, "out", claimer=state.finisher)
        case Phase.ROUND_OVER:
            rounds.deal_round(ledger, at)
        case Phase.GAME_OVER:
            rounds.deal_game(ledger, at)


def _movers(state: State) -> list[int]:
    return [seat for seat in SEATS if moves.can_move(state, seat)]


def _forced_slot(state: State, seat: int) -> int:
    return (state.playable(seat) or moves.drawable(state, seat))[0]


def _force_move(ledger: Ledger, at: int, seat: int) -> None:
    state = ledger.state
    slot = _forced_slot(state, seat)
    cards = state.players[seat].slots[slot]
    if cards:
        piles = state.piles_for(cards[0])
        pile = seat if seat in piles else piles[0]
        moves.play(ledger, ev.Played(at, seat, slot, cards[0], pile, forced=True))
    else:
        moves.draw(ledger, at, seat, slot)
