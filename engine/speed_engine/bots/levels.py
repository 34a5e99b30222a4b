"""Each level's pace and way of choosing, and the scale between them that `adaptive` moves on."""

from math import cos, log, pi, sqrt
from random import Random
from typing import NamedTuple

from speed_engine import events as ev
from speed_engine.bots import choices, search
from speed_engine.model import rival
from speed_engine.rules import MS


class Pace(NamedTuple):
    """An ex-Gaussian reaction time, the usual model of a person's, and the gap inside a chain."""

    mu_ms: float
    sigma_ms: float
    tau_ms: float
    gap_ms: float  # 0: plans no chains, and reacts to every card afresh

    def reaction(self, chance: Random) -> int:
        normal = sqrt(-2 * log(1 - chance.random())) * cos(2 * pi * chance.random())
        exponential = -log(1 - chance.random())
        return round(max(self.mu_ms + self.sigma_ms * normal + self.tau_ms * exponential, 1) * MS)

    def gap(self, chance: Random) -> int:
        return round(self.gap_ms * (0.85 + 0.3 * chance.random()) * MS)


class Level(NamedTuple):
    pace: Pace
    choose: choices.Choice | None  # None: drums on the card buttons without looking


_LADDER = {
    "easy": Level(Pace(1400, 200, 600, 820), choices.first_noticed),
    "normal": Level(Pace(840, 120, 360, 500), choices.short_chain),
    "hard": Level(Pace(490, 70, 210, 280), choices.longest_chain),
    "expert": Level(Pace(280, 40, 120, 140), search.best_chain),
}
_YARDSTICKS = {
    "first-fit": Level(_LADDER["normal"].pace, choices.first_fit),
    "masher": Level(Pace(125, 10, 0, 0), None),
}
LEVEL_NAMED = _LADDER | _YARDSTICKS
ADAPTIVE = "adaptive"
LEVELS = (*_LADDER, ADAPTIVE)
TEST_PLAYERS = tuple(_YARDSTICKS)

STARTING_SKILL = 0.3
_STEP = 0.03
_STEP_FOR_A_ROUT = 0.15
_ROUT_CARDS = 15
_OVERHANG = 0.25  # of a level past each end: to be even with a player it must swing either side


def adapted(skill: float, seat: int, ending: ev.GameEnded) -> float:
    """Ease off after a win and try harder after a loss, the more so the wider the margin."""
    if ending.winner is None:
        return skill
    margin = min(abs(ending.cards[seat] - ending.cards[rival(seat)]) / _ROUT_CARDS, 1)
    step = _STEP + (_STEP_FOR_A_ROUT - _STEP) * margin
    return min(max(skill - step if ending.winner == seat else skill + step, 0.0), 1.0)


def level_at(skill: float) -> Level:
    rungs = list(_LADDER.values())
    height = skill * (len(rungs) - 1 + 2 * _OVERHANG) - _OVERHANG
    below = min(int(height), len(rungs) - 2)
    paces = zip(rungs[below].pace, rungs[below + 1].pace, strict=True)
    pace = Pace(*(slow * (fast / slow) ** (height - below) for slow, fast in paces))
    return Level(pace, rungs[round(height)].choose)
