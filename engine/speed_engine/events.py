"""What happened. Events carry their cards, so that they alone can rebuild any state."""

from dataclasses import dataclass
from typing import Literal

from speed_engine.cards import Card, Stack
from speed_engine.model import Position

Ending = Literal["out", "dead", "blocked", "short", "rounds"]
"""Why play ended: a player went out, no flip could help, no flip was left, a player had too few
cards for another deal, or the last round was played."""


@dataclass(frozen=True, slots=True)
class Event:
    at: int


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    game_number: int
    round: int
    position: Position


@dataclass(frozen=True, slots=True)
class Opened(Event):
    """The centre cards turn, and play begins."""


@dataclass(frozen=True, slots=True)
class Played(Event):
    player: int
    slot: int
    card: Card
    pile: int
    exact: bool = True
    forced: bool = False  # made for a player who sat on the only move


@dataclass(frozen=True, slots=True)
class Drew(Event):
    player: int
    slot: int
    card: Card
    by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Shifted(Event):
    """An emptied stockpile takes the card beneath the top of another."""

    player: int
    slot: int
    card: Card
    source: int


@dataclass(frozen=True, slots=True)
class Selected(Event):
    player: int
    slot: int | None


@dataclass(frozen=True, slots=True)
class Beaten(Event):
    player: int
    slot: int
    card: Card
    pile: int
    by: int
    by_flip: bool
    exact: bool  # whether `by` can be trusted to the millisecond


@dataclass(frozen=True, slots=True)
class Missed(Event):
    player: int
    slot: int | None  # None for a pile button with no card selected
    lockout: int


@dataclass(frozen=True, slots=True)
class Slapped(Event):
    player: int
    outcome: Literal["ready", "refused", "claim", "too soon"]


@dataclass(frozen=True, slots=True)
class Tied(Event):
    """Both players pressed at the same instant, and `player` was judged first."""

    player: int


@dataclass(frozen=True, slots=True)
class Rebuilt(Event):
    """The reserves and all centre cards but the two tops were shuffled into new reserves."""

    reserves: tuple[Stack, ...]


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    cards: tuple[Card | None, ...]
    sources: tuple[Literal["reserve", "draw"] | int | None, ...]  # an int is a slot


@dataclass(frozen=True, slots=True)
class WentOut(Event):
    """The race to claim the smaller pile begins."""

    player: int


@dataclass(frozen=True, slots=True)
class Claimed(Event):
    player: int
    pile: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    reason: Ending
    taken: tuple[int, ...]  # the pile that each seat takes
    cards: tuple[int, ...]  # how many each seat then holds


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    winner: int | None
    reason: Ending
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchEnded(Event):
    winner: int | None
