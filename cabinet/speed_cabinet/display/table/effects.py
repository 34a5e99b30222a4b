"""What moves: cards in the air, sparks and confetti."""

import cmath
import math
from collections.abc import Sequence

from speed_engine import MS, SECOND, Card
from speed_engine import events as ev

from .. import art
from ..card_art import card_height, card_radius
from ..motion import between, ease_out
from ..stage import Stage
from ..theme import VIOLET, WHITE, Colour, Point, mix
from .places import Places, Side
from .recent import FLIGHT
from .scores import HOT_CHAIN

BURST = 300 * MS
DEAL_STAGGER = 110 * MS
DEAL_FLIGHT = 300 * MS
_GOLDEN = 0.6180339887  # multiples of it scatter evenly, with no random numbers to keep


def draw_in_air(stage: Stage, side: Side, card: Card, at: Point, colour: Colour) -> None:
    width = side.card_width + 16
    tilt = 12 * side.inward
    stage.card(card, at, width, tilt=tilt)
    rim = art.outline(width + 4, card_height(width) + 4, colour, card_radius(width) + 2, 5)
    stage.put(rim, at, tilt=tilt)


def draw_flights(stage: Stage, side: Side, events: Sequence[ev.Event], now: int) -> None:
    """This side's cards that are between two places, for `events` of the last FLIGHT."""
    seat = side.seat
    for event in events:
        t = max(0, now - event.at) / FLIGHT
        if isinstance(event, ev.Played) and event.player == seat:
            _draw_throw(stage, side, event, t)
        elif isinstance(event, ev.Drew | ev.Shifted) and event.player == seat:
            start = side.draw if isinstance(event, ev.Drew) else side.slot(event.source)
            at = between(start, side.slot(event.slot), ease_out(0.25 + 0.75 * t))
            stage.card(event.card, at, side.card_width)
        elif isinstance(event, ev.Flipped) and (card := event.cards[seat]):
            source = event.sources[seat]
            start = side.reserves[seat] if source == "reserve" else side.draw
            start = side.slot(source) if isinstance(source, int) else start
            draw_in_air(stage, side, card, between(start, side.piles[seat], t), VIOLET)


def _draw_throw(stage: Stage, side: Side, event: ev.Played, t: float) -> None:
    start, end = side.slot(event.slot), side.piles[event.pile]
    t = 0.15 + 0.85 * t * (1.4 - 0.4 * t)  # already on its way in the frame of the press
    draw_trail(stage, side, start, end, t)
    draw_in_air(stage, side, event.card, _arc(start, end, t), side.colour)


def draw_trail(stage: Stage, side: Side, start: Point, end: Point, t: float) -> None:
    for step in (3, 2, 1):
        if (behind := t - 0.1 - 0.16 * step) > 0:
            stage.put(art.flare(130 - 26 * step, side.colour), _arc(start, end, behind))


def _arc(start: Point, end: Point, t: float) -> Point:
    return between(between(start, (start[0], end[1]), t * 0.6), end, t)


def draw_burst(stage: Stage, places: Places, event: ev.Played, chain: int, now: int) -> None:
    """Sparks from the edge of a pile as a card lands: more and further along a chain."""
    t = (now - event.at - FLIGHT) / BURST
    if not 0 <= t < 1:
        return
    x, y = places.sides[0].piles[event.pile]
    colour = mix(places.sides[event.player].colour, WHITE, 0.35)
    count = 2 + 2 * min(chain, HOT_CHAIN - 1)
    reach = places.pile_width * (0.62 + ease_out(t) * (0.14 + 0.05 * min(chain, HOT_CHAIN)))
    for index in range(count):
        ray = cmath.rect(reach, math.tau * (index + 0.5 + 0.2 * (event.card.rank % 3 - 1)) / count)
        size = 4 * round((1 - t) * (7 + 3 * (index % 2)))
        if size:
            stage.put(art.icon("spark", size, colour), (x + ray.real, y + ray.imag * 1.25))


def dealt_by(elapsed: int) -> int:
    """How many slots have their cards, this long into the countdown."""
    return max(0, (elapsed - DEAL_FLIGHT) // DEAL_STAGGER + 1)


def draw_deal(stage: Stage, side: Side, depths: Sequence[int], elapsed: int) -> None:
    for slot, depth in enumerate(depths):
        t = (elapsed - slot * DEAL_STAGGER) / DEAL_FLIGHT
        if depth and 0 <= t < 1:
            at = between(side.draw, side.slot(slot), ease_out(t))
            stage.card_back(at, side.card_width, side.colour)


def draw_confetti(stage: Stage, colour: Colour, elapsed: int, pieces: int = 28) -> None:
    """Suits and stars thrown up from the foot of the screen, over and over."""
    shapes = ("S", "star", "H", "spark", "D", "bolt", "C")
    for index in range(pieces):
        a, b = (index * _GOLDEN) % 1, (index * index * _GOLDEN * 0.37) % 1
        t = elapsed / (SECOND * (1.5 + b)) - 0.25 * b
        if t > 0:
            t %= 1
            x = stage.width * (0.5 + (a - 0.5) * (0.55 + 0.6 * t))
            y = stage.height * (1.05 - 4 * t * (1 - t) * (0.6 + 0.42 * ((a + b) % 1)))
            shade = colour if index % 3 else WHITE
            stage.icon(shapes[index % len(shapes)], (x, y), 24 + 12 * (index % 2), shade)
