"""Matches with a chosen outcome, for tests of the records."""

from copy import copy
from functools import cache

from speed_engine import SECOND, Setup
from speed_engine.stats import SeatStats
from speed_sim.quick_match import QuickMatch


@cache
def _won_by_p1():
    match = QuickMatch(Setup(seed=1), pace_ms=(300, 3000))
    assert match.state.winner == 0
    return match


def win(seconds=20.0, *, chains=(0, 0), bots=(None, "hard"), **setup):
    """A match that p1 played for and won, relabelled with this time, these chains and rules."""
    match = copy(_won_by_p1())
    match.bots = bots
    match.state = match.state._replace(setup=Setup(**setup))
    seats = tuple(SeatStats(longest_chain=chain) for chain in chains)
    match.stats = match.stats._replace(play_time=round(seconds * SECOND), seats=seats)
    return match


def standings(store):
    return {
        f"{board.title}: {board.subtitle}": [f"{e.initials} {e.score_text}" for e in board.entries]
        for board in store.boards()
    }
