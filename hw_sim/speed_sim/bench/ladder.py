"""Who beats whom among the bots, and whether by as much as it should."""

from collections.abc import Iterator
from itertools import islice, pairwise

from speed_engine.bots.levels import ADAPTIVE, LEVEL_NAMED, LEVELS, Pace
from speed_sim.duel import Score, winners

SEED = 7000  # and upward; nothing was tuned on these
GAMES = 2000
MIRROR_GAMES = {"speed": 10_000, "open": 2000, "spit": 2000}
SETTLING_GAMES = 10
GAMES_A_VISIT = 30


def measure() -> dict[str, object]:
    fixed = [level for level in LEVELS if level != ADAPTIVE]
    rows = {f"{a} v {b}": _row(winners(a, b, seed=SEED), 0.75) for b, a in pairwise(fixed)}
    rows["expert v first-fit, equal timing"] = _row(
        winners("expert", "first-fit", seed=SEED, equal_timing=True), 0.58, games=2 * GAMES
    )
    rows["normal v masher"] = _row(winners("normal", "masher", seed=SEED), 0.70)
    for game, games in MIRROR_GAMES.items():
        score = Score.of(islice(winners("hard", "hard", game, SEED), games))
        low, high = score.interval()
        rows[f"hard v hard, {game}"] = {**score.report(), "met": low <= 0.5 <= high}
    for level in fixed:
        rows[f"adaptive v {level}"] = _row(_settled(level), 0.40, 0.60)
    for level in (fixed[0], fixed[-1]):
        series = _settled("first-fit", LEVEL_NAMED[level].pace)
        rows[f"adaptive v first-fit at {level} pace"] = _row(series, 0.40, 0.60)
    return {**rows}


def _row(
    series: Iterator[int | None], least: float, most: float = 1, games: int = GAMES
) -> dict[str, object]:
    score = Score.of(islice(series, games))
    return {**score.report(), "met": least <= score.a / games <= most}


def _settled(rival: str, pace: Pace | None = None) -> Iterator[int | None]:
    """Many short visits, each to a fresh adaptive bot, so that slow settling would show."""
    for visit in range(GAMES):
        series = winners(ADAPTIVE, rival, seed=SEED + visit, pace=pace)
        yield from islice(series, SETTLING_GAMES, GAMES_A_VISIT)
