"""From a clean first edge to the judged press, on the virtual clock."""

from contextlib import closing

from speed_cabinet.config import Config
from speed_engine import MS, SECOND
from speed_engine.chance import stream
from speed_sim.clock import to_ms
from speed_sim.rig import Rig
from speed_sim.scenario.reading import from_text
from speed_sim.scenario.running import opening

PRESSES = 200
FINE_STEP = MS // 20

_TABLE = """
piles = ["7H", "QC"]
p1.cards = ["8S", "2D", "", "", ""]
p2.cards = ["6S", "3H", "", "", ""]
"""


def measure(presses: int = PRESSES) -> dict[str, object]:
    return {
        "presses": presses,
        "judged_after_ms": _delays(presses, FINE_STEP),
        "in_a_frame_at_60_fps_after_ms": _delays(presses, SECOND // 60),
    }


def _delays(presses: int, step: int) -> dict[str, float]:
    """The loop looks once a step; each press falls at a random moment between two looks."""
    chance, scenario, delays = stream(1, "latency"), from_text(_TABLE), []
    for _ in range(presses):
        with closing(Rig(Config(), opening(scenario), fps=SECOND / step)) as rig:
            match = rig.screen.feed
            assert match is not None
            edge = rig.clock.now + round(chance.random() * step)
            rig.switches.schedule(rig.pin("p1.card1"), edge, [0, 40 * MS])
            while not match.stats.seats[0].plays:
                rig.run_for(step)
            delays.append(rig.clock.now - edge)
    return {"p50": to_ms(sorted(delays)[presses // 2]), "max": to_ms(max(delays))}
