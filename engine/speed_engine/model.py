"""The frozen values that go into the engine and come out of it.

Seats and piles are indexes: seat 0 is p1, whose own pile is pile 0, the left one.
"""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple, TypeVar

from speed_engine.cards import Card, Stack, neighbours
from speed_engine.rules import Rules, SeatRules

T = TypeVar("T")

SEATS = (0, 1)
PILES = (0, 1)
SEAT_NAMES = ("p1", "p2")
PILE_NAMES = ("left", "right")
CARD_CONTROLS = ("card1", "card2", "card3", "card4", "card5")
SLOTS = range(len(CARD_CONTROLS))
SLAP = "slap"
GAME_CONTROLS = (*CARD_CONTROLS, *PILE_NAMES, SLAP)
LONG_AGO = -(1 << 62)

_NO_RANKS: frozenset[int] = frozenset()


def rival(seat: int) -> int:
    return 1 - seat


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class Press(NamedTuple):
    at: int
    seat: int
    control: str  # one of GAME_CONTROLS
    aim: int | None = None  # the pile whose button is held, when exactly one is
    exact: bool = True  # False when the device gives no timestamp of its own


@dataclass(frozen=True)
class Setup:
    game: str = "speed"
    rules: Rules = field(default_factory=Rules)
    seats: tuple[SeatRules, ...] = (SeatRules(), SeatRules())
    seed: int = 0

    @cached_property
    def neighbours(self) -> tuple[frozenset[int], ...]:
        return neighbours(wrap=self.rules.wrap, doubles=self.rules.doubles)


class Hand(NamedTuple):
    slots: tuple[Stack, ...]
    draw: Stack


class Position(NamedTuple):
    """Where the cards lie at the start of a round."""

    piles: tuple[Stack, ...]
    reserves: tuple[Stack, ...]
    hands: tuple[Hand, ...]


class Phase(Enum):
    COUNTDOWN = "countdown"  # the centre cards are still face down
    PLAY = "play"
    CLAIM = "claim"
    ROUND_OVER = "round over"
    GAME_OVER = "game over"  # and another game of the match follows
    MATCH_OVER = "match over"


class Player(NamedTuple):
    slots: tuple[Stack, ...] = ((),) * len(SLOTS)
    draw: Stack = ()
    selected: int | None = None
    locked_until: int = LONG_AGO
    missed_at: tuple[int, ...] = ()
    played_at: tuple[int, ...] = (LONG_AGO,) * len(SLOTS)
    slapped_at: int = LONG_AGO

    @property
    def cards_in_slots(self) -> int:
        return sum(map(len, self.slots))

    @property
    def cards_left(self) -> int:
        return self.cards_in_slots + len(self.draw)


class Cover(NamedTuple):
    """A top card that was covered a moment ago, and can still excuse a late press."""

    at: int
    pile: int
    card: Card
    player: int | None  # None for a flip
    exact: bool


class State(NamedTuple):
    setup: Setup
    phase: Phase = Phase.COUNTDOWN
    since: int = 0  # when this phase began
    players: tuple[Player, ...] = (Player(), Player())
    piles: tuple[Stack, ...] = ((), ())
    reserves: tuple[Stack, ...] = ((), ())
    ready: tuple[bool, ...] = (False, False)
    covers: tuple[Cover, ...] = ()
    moved_at: int = 0  # the opening, or the last play, draw or flip
    flipped_at: int = LONG_AGO
    finisher: int | None = None
    taken: tuple[int, ...] = PILES  # the pile that each seat takes into the next round
    round: int = 0
    game_number: int = 0
    wins: tuple[int, ...] = (0, 0)
    winner: int | None = None  # of the game or match that is over; None is then a draw
    shuffles: int = 0
    ties: int = 0

    def ranks_for(self, pile: int) -> frozenset[int]:
        """The ranks that fit a pile."""
        cards = self.piles[pile]
        return self.setup.neighbours[cards[0].rank] if cards else _NO_RANKS

    def piles_for(self, card: Card) -> list[int]:
        """The piles that a card fits."""
        return [pile for pile in PILES if card.rank in self.ranks_for(pile)]

    def playable(self, seat: int) -> list[int]:
        """The slots whose card fits a pile, from left to right."""
        ranks = self.ranks_for(0) | self.ranks_for(1)
        slots = self.players[seat].slots
        return [slot for slot, cards in enumerate(slots) if cards and cards[0].rank in ranks]
