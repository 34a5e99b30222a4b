"""The engine's front door: a state and what happened go in, a new state and events come out."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

from speed_engine import events as ev
from speed_engine import moves, referee, rounds, timers
from speed_engine.chance import coin_toss, stream
from speed_engine.evolve import Ledger
from speed_engine.model import Phase, Position, Press, Setup, State, rival


class Step(NamedTuple):
    state: State
    events: tuple[ev.Event, ...]


def start(setup: Setup, position: Position | None = None, *, countdown: bool = True) -> Step:
    """Deal a match at time 0, from its seed unless a position is given."""
    ledger = Ledger(State(setup))
    if position is None:
        rounds.deal_game(ledger, 0)
    else:
        ledger.record(ev.Dealt(0, 1, 1, position))
    if not countdown:
        moves.open_round(ledger, 0)
    return _result(ledger)


def advance(state: State, to: int) -> Step:
    """Let time pass: every timer that is due by then fires."""
    ledger = Ledger(state)
    _fire_timers(ledger, to)
    return _result(ledger)


def step(state: State, *presses: Press) -> Step:
    """Judge presses in time order, timers first. Presses that tie must come in the same call."""
    ledger = Ledger(state)
    in_order = sorted(presses, key=attrgetter("at", "control"))
    for at, together in groupby(in_order, attrgetter("at")):
        _fire_timers(ledger, at)
        for press in _break_tie(ledger, list(together)):
            referee.judge(ledger, press)
    return _result(ledger)


def _fire_timers(ledger: Ledger, until: int) -> None:
    while (due := timers.next_due(ledger.state)) is not None and due <= until:
        timers.fire(ledger, due)


def _break_tie(ledger: Ledger, presses: Sequence[Press]) -> Sequence[Press]:
    state = ledger.state
    if len({press.seat for press in presses}) < 2 or state.phase not in (Phase.PLAY, Phase.CLAIM):
        return presses
    first = (coin_toss(stream(state.setup.seed, "ties")) + state.ties) % 2
    ledger.record(ev.Tied(presses[0].at, first))
    turns = [[press for press in presses if press.seat == seat] for seat in (first, rival(first))]
    return [press for pair in zip_longest(*turns) for press in pair if press]


def _result(ledger: Ledger) -> Step:
    return Step(ledger.state, tuple(ledger.events))
