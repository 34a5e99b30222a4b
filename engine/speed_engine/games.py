"""How the games differ: deal, refill, flip and ending. No other module knows their names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Literal

from speed_engine import events as ev
from speed_engine.cards import Card, Stack
from speed_engine.chance import coin_toss, shuffled, stream
from speed_engine.model import SLOTS, Hand, Player, State
from speed_engine.rules import Rules

Side = tuple[Stack, Stack, Hand]  # one player's share of a deal: centre pile, reserve, hand
Turn = tuple[Card | None, Literal["reserve", "draw"] | int | None]  # a flipped card, and whence

_COMMON_RULES = ("wrap", "doubles", "flip", "auto_flip_ms", "lockout_ms", "best_of")


def next_shuffle(state: State) -> Random:
    return stream(state.setup.seed, f"deal/{state.shuffles}")


class Game(ABC):
    title: ClassVar[str]
    summary: ClassVar[str]
    call: ClassVar[str] = "Speed!"
    rule_names: ClassVar[tuple[str, ...]]
    default_auto_flip_ms: ClassVar[int] = 5000
    has_reserves: ClassVar[bool] = False
    has_stockpiles: ClassVar[bool] = False

    @abstractmethod
    def deal(self, cards: Stack, rules: Rules) -> Side: ...

    @abstractmethod
    def flip(self, state: State, at: int) -> list[ev.Event]: ...

    def refill(self, state: State, seat: int, slot: int, at: int) -> ev.Event | None:
        """What follows when a play has emptied a slot."""
        draw = state.players[seat].draw
        if draw and not self.draws_by_hand(state.setup.rules):
            return ev.Drew(at, seat, slot, draw[0])
        return None

    def auto_flip_ms(self, rules: Rules) -> int:
        return rules.auto_flip_ms or self.default_auto_flip_ms

    def draws_by_hand(self, rules: Rules) -> bool:
        return rules.refill == "manual"

    def has_rounds(self, rules: Rules) -> bool:
        return False

    def fewest_to_deal(self, rules: Rules) -> int:
        return 1

    def can_flip(self, state: State) -> bool:
        return True

    def cards_to_go(self, player: Player) -> int:
        """How many a player must be rid of to go out."""
        return player.cards_left

    def dead_end(self, state: State) -> ev.Ending | None:
        """Why a stuck table can never move again, if that is so."""
        return None


class Speed(Game):
    title = "Speed"
    summary = "Twenty cards each. First to play them all wins"
    rule_names = (*_COMMON_RULES, "refill", "reserve", "starters", "finish", "max_rounds")
    default_auto_flip_ms = 1500
    has_reserves = True

    def deal(self, cards: Stack, rules: Rules) -> Side:
        set_aside = self._set_aside(rules)
        return cards[:1], cards[1:set_aside], _hand_of(cards[set_aside:])

    def flip(self, state: State, at: int) -> list[ev.Event]:
        events: list[ev.Event] = []
        reserves = state.reserves
        if not all(reserves):
            chance = next_shuffle(state)
            pool = shuffled(self._pool(state), chance)
            half = (len(pool) + coin_toss(chance)) // 2
            reserves = (pool[:half], pool[half:])
            events.append(ev.Rebuilt(at, reserves))
        return [*events, _flipped(at, [(reserve[0], "reserve") for reserve in reserves])]

    def has_rounds(self, rules: Rules) -> bool:
        return rules.finish == "slap"

    def fewest_to_deal(self, rules: Rules) -> int:
        return self._set_aside(rules) + len(SLOTS)

    def can_flip(self, state: State) -> bool:
        return len(self._pool(state)) >= 2

    def dead_end(self, state: State) -> ev.Ending | None:
        held = {cards[0].rank for player in state.players for cards in player.slots if cards}
        helpful = any(held & state.setup.neighbours[card.rank] for card in self._pool(state))
        return None if helpful and self.can_flip(state) else "dead"

    @staticmethod
    def _set_aside(rules: Rules) -> int:
        return rules.reserve + (rules.starters == "dealt")

    @staticmethod
    def _pool(state: State) -> Stack:
        return state.reserves[0] + state.reserves[1] + state.piles[0][1:] + state.piles[1][1:]


class OpenSpeed(Game):
    title = "Open Speed"
    summary = "No reserves: every flip costs one of your own cards"
    rule_names = (*_COMMON_RULES, "refill")

    def deal(self, cards: Stack, rules: Rules) -> Side:
        return cards[:1], (), _hand_of(cards[1:])

    def flip(self, state: State, at: int) -> list[ev.Event]:
        return [_flipped(at, [self._turn(player) for player in state.players])]

    @staticmethod
    def _turn(player: Player) -> Turn:
        if player.draw:
            return player.draw[0], "draw"
        return next((cards[0], slot) for slot, cards in enumerate(player.slots) if cards)


class Spit(Game):
    title = "Spit"
    summary = "Clear five stockpiles, then slap for the smaller pile"
    call = "Spit!"
    rule_names = (*_COMMON_RULES, "max_rounds")
    has_stockpiles = True

    _ROW_BY_ROW = tuple(slot for row in SLOTS for slot in SLOTS[row:])

    def deal(self, cards: Stack, rules: Rules) -> Side:
        slots: list[Stack] = [() for _ in SLOTS]
        for slot, card in zip(self._ROW_BY_ROW, cards, strict=False):
            slots[slot] = (card, *slots[slot])
        rest = cards[len(self._ROW_BY_ROW) :]
        return rest[:1], (), Hand(tuple(slots), rest[1:])

    def flip(self, state: State, at: int) -> list[ev.Event]:
        draws = [player.draw for player in state.players]
        return [_flipped(at, [(draw[0], "draw") if draw else (None, None) for draw in draws])]

    def refill(self, state: State, seat: int, slot: int, at: int) -> ev.Event | None:
        slots = state.players[seat].slots
        tallest = max(SLOTS, key=lambda other: len(slots[other]))
        if len(slots[tallest]) < 2:
            return None
        return ev.Shifted(at, seat, slot, slots[tallest][1], tallest)

    def draws_by_hand(self, rules: Rules) -> bool:
        return False

    def has_rounds(self, rules: Rules) -> bool:
        return True

    def can_flip(self, state: State) -> bool:
        return any(player.draw for player in state.players)

    def cards_to_go(self, player: Player) -> int:
        return player.cards_in_slots

    def dead_end(self, state: State) -> ev.Ending | None:
        return None if self.can_flip(state) else "blocked"


GAMES: dict[str, Game] = {"speed": Speed(), "open": OpenSpeed(), "spit": Spit()}


def game_of(state: State) -> Game:
    return GAMES[state.setup.game]


def _hand_of(cards: Stack) -> Hand:
    return Hand(tuple(cards[slot : slot + 1] for slot in SLOTS), cards[len(SLOTS) :])


def _flipped(at: int, turns: Sequence[Turn]) -> ev.Flipped:
    cards, sources = zip(*turns, strict=True)
    return ev.Flipped(at, cards, sources)
