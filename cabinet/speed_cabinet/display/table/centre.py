"""What the players share: the two piles, their labels, and the reserves."""

from speed_engine import Card
from speed_engine.cards import RANKS
from speed_engine.model import PILE_NAMES

from .. import art, card_art
from ..stage import Stage
from ..theme import INK, MUTED, SEAT_COLOURS, VIOLET, WHITE, Point, mix
from .hand import draw_stack
from .places import Places, Side, around


def pile_size(places: Places) -> tuple[int, int]:
    return places.pile_width + 20, card_art.card_height(places.pile_width) + 26


def draw_bed(stage: Stage, places: Places, pile: int, owner: int | None) -> None:
    """The frame round a pile, in the colour of whoever played on it last."""
    x, y = places.sides[0].piles[pile]
    colour = VIOLET if owner is None else SEAT_COLOURS[owner]
    stage.panel(around((x, y + 3), pile_size(places)), colour, lit=owner is not None, radius=24)


def draw_pile(stage: Stage, places: Places, pile: int, card: Card | None, depth: int) -> None:
    """`depth` cards, the top one face down if `card` is None."""
    width = places.pile_width
    at = x, y = places.sides[0].piles[pile]
    foot = y + card_art.card_height(width) / 2
    for layer in range(min(2, depth - 1), 0, -1):
        edge = (x - width / 2, foot - 36 + 4 * layer, width, 36)
        stage.block(edge, mix(WHITE, INK, 0.3 * layer), radius=card_art.card_radius(width))
    if card and places.facing:
        _draw_two_way(stage, card, at, width)
    elif card:
        stage.card(card, at, width)
    elif depth:
        stage.card_back(at, width)


def _draw_two_way(stage: Stage, card: Card, at: Point, width: int) -> None:
    """A face that reads from both ends of the table."""
    x, y = at
    colour = card_art.suit_colour(card.suit)
    rank = card_art.rank(RANKS[card.rank], round(width * 0.66), colour)
    suit = art.icon(card.suit, round(width * 0.22), colour)
    stage.put(card_art.blank(width), at)
    stage.block(around(at, (round(width * 0.8), 2)), mix(WHITE, INK, 0.25))
    for way, tilt in (1, 0), (-1, 180):
        stage.put(rank, (x - way * width * 0.13, y + way * width * 0.34), tilt=tilt)
        stage.put(suit, (x + way * width * 0.31, y + way * width * 0.34), tilt=tilt)


def draw_reserve(stage: Stage, side: Side, count: int) -> None:
    at = side.reserves[side.seat]
    draw_stack(stage, at, VIOLET, count)
    stage.text(f"RESERVE {count}", (at[0], at[1] + 80), 17, MUTED, fit=96)


def draw_label(
    stage: Stage, side: Side, pile: int, ranks: frozenset[int] | None, aimer: int | None
) -> None:
    """The pile's name or, with hints, the ranks that fit it. Lit while a player aims at it."""
    name, at = PILE_NAMES[pile], (side.piles[pile][0], side.labels_y or 0)
    pill = around(at, (184 if ranks else 150, 34))
    colour = VIOLET if aimer is None else SEAT_COLOURS[aimer]
    stage.panel(pill, colour, lit=aimer is not None, radius=17)
    outward = -1 if at[0] < stage.width / 2 else 1
    stage.icon("left" if outward < 0 else "right", (at[0] + outward * (pill.w / 2 - 20), at[1]), 16)
    middle = (at[0] - outward * 11, at[1])
    if ranks:
        stage.text(name_ranks(ranks), middle, 26, fit=136)
    else:
        stage.text("PILE" if side.turned else f"{name.upper()} PILE", middle, 16)


def name_ranks(ranks: frozenset[int]) -> str:
    """Such as "6 or 8", in the order in which they run, round the corner too: "K or 2"."""
    wraps = max(ranks) - min(ranks) > 2
    names = [RANKS[rank] for rank in sorted(ranks, key=lambda rank: (wraps and rank < 6, rank))]
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
