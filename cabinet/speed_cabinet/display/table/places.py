"""Where everything lies on the table, for each shape of screen and way of sitting."""

from dataclasses import dataclass, replace
from functools import cache

from pygame import Rect

from speed_engine.model import SLOTS

from ..card_art import card_height
from ..sheet import LANDSCAPE
from ..theme import AMBER, CYAN, Colour, Point

STACK_WIDTH = 76  # of draw piles and reserves
CALLOUT = (216, 132)
BANNER = (440, 126)
_GAP = 8


@dataclass(frozen=True, eq=False)
class Side:
    """One player's things. A `turned` side is drawn upside down, in its player's own view."""

    seat: int
    colour: Colour
    hand: Point  # the middle of the middle card
    card_width: int
    draw: Point
    count: Point
    name: Point
    stars: Point
    chain: Point
    callout: Point
    piles: tuple[Point, ...]
    reserves: tuple[Point, ...]
    inward: int = 1  # -1 when text is set from the right
    turned: bool = False
    chain_gives_way: bool = False  # to the callout, when there is no room for both
    # What is shared is drawn by the first side alone, or by both when they face each other.
    tug: Rect | None = None
    labels_y: float | None = None
    banner: Point | None = None

    def slot(self, slot: int) -> Point:
        return self.hand[0] + (slot - 2) * (self.card_width + _GAP), self.hand[1]

    @property
    def buttons_y(self) -> float:
        return self.hand[1] + card_height(self.card_width) / 2 + 29

    @property
    def tray(self) -> Rect:
        width = len(SLOTS) * (self.card_width + _GAP) + 16
        top = self.hand[1] - card_height(self.card_width) / 2 - 12
        return Rect(self.hand[0] - width / 2, top, width, self.buttons_y + 28 - top)


@dataclass(frozen=True, eq=False)
class Places:
    sides: tuple[Side, ...]
    pile_width: int
    facing: bool = False


def around(at: Point, size: tuple[int, int]) -> Rect:
    return Rect(at[0] - size[0] / 2, at[1] - size[1] / 2, *size)


@cache
def places_for(portrait: bool, cocktail: bool) -> Places:
    if portrait:
        return _facing(_TALL, 190) if cocktail else _stacked()
    return _facing(_WIDE_COCKTAIL, 164) if cocktail else _side_by_side()


_WIDE = Side(
    seat=0,
    colour=CYAN,
    hand=(342, 558),
    card_width=100,
    draw=(114, 392),
    count=(64, 70),
    name=(182, 56),
    stars=(338, 102),
    chain=(64, 152),
    callout=(290, 380),
    piles=((527, 266), (753, 266)),
    reserves=((356, 176), (924, 176)),
    tug=Rect(340, 56, 600, 24),
    labels_y=438,
    banner=(640, 392),
)
_WIDE_COCKTAIL = Side(
    seat=0,
    colour=CYAN,
    hand=(640, 558),
    card_width=100,
    draw=(1000, 622),
    count=(64, 580),
    name=(182, 566),
    stars=(76, 520),
    chain=(64, 380),
    callout=(1104, 440),
    piles=((540, 360), (740, 360)),
    reserves=((384, 360), (896, 360)),
    tug=Rect(64, 632, 276, 20),
    labels_y=None,
    banner=(640, 426),
)
_TALL = Side(
    seat=0,
    colour=CYAN,
    hand=(360, 1079),
    card_width=116,
    draw=(634, 906),
    count=(36, 872),
    name=(154, 858),
    stars=(48, 812),
    chain=(352, 842),
    callout=(446, 894),
    piles=((247, 640), (473, 640)),
    reserves=((84, 640), (636, 640)),
    chain_gives_way=True,
    tug=Rect(36, 916, 280, 18),
    labels_y=806,
    banner=(360, 712),
)


def _side_by_side() -> Places:
    def mirrored(name: str) -> Point:
        x, y = getattr(_WIDE, name)
        return LANDSCAPE[0] - x, y

    own = ("hand", "draw", "count", "name", "stars", "chain", "callout")
    right = replace(_WIDE, inward=-1, **{name: mirrored(name) for name in own})  # type: ignore[arg-type]
    return Places((_WIDE, _second(right, tug=None)), 190)


def _stacked() -> Places:
    def raised(name: str) -> Point:
        x, y = getattr(_TALL, name)
        return x, y - 500

    near = replace(_TALL, banner=(360, 756), stars=(48, 800))
    own = ("draw", "count", "name", "chain", "callout")
    far = replace(near, hand=(360, 176), stars=(48, 480), **{name: raised(name) for name in own})  # type: ignore[arg-type]
    assert near.tug
    return Places((near, _second(far, tug=near.tug.move(0, -500))), 190)


def _second(side: Side, tug: Rect | None) -> Side:
    return replace(side, seat=1, colour=AMBER, tug=tug, labels_y=None, banner=None)


def _facing(near: Side, pile_width: int) -> Places:
    far = replace(
        near,
        seat=1,
        colour=AMBER,
        turned=True,
        piles=near.piles[::-1],
        reserves=near.reserves[::-1],
    )
    return Places((near, far), pile_width, facing=True)
