"""How a real switch closes: the offsets at which it alternately closes and opens."""

from math import log
from random import Random

from speed_engine import MS

WORN_SHARE = 0.02
WORN_BOUNCE_MS = (5.0, 11.0)
USUAL_BOUNCE_MS = (0.1, 2.9)  # with the worn ones, 1.6 ms on average
MEAN_CONTACT_MS = 0.25


def bouncy_press(chance: Random, hold: int) -> list[int]:
    """Both the closing and the opening bounce."""
    closing = _burst(chance)
    opens_at = max(hold, closing[-1] + 2 * MS)
    return closing + [opens_at + offset for offset in _burst(chance)]


def _burst(chance: Random) -> list[int]:
    """An odd number of edges, so that the switch ends up changed."""
    low, high = WORN_BOUNCE_MS if chance.random() < WORN_SHARE else USUAL_BOUNCE_MS
    length = low + (high - low) * chance.random()
    offsets = [0.0]
    while (edge := offsets[-1] + 0.005 - MEAN_CONTACT_MS * log(1 - chance.random())) < length:
        offsets.append(edge)
    if len(offsets) % 2:
        offsets.append((offsets[-1] + length) / 2)
    return [round(offset * MS) for offset in (*offsets, length)]
