"""The visitors' options: one press away from joining, and forgotten when they leave."""

from collections.abc import Callable, Sequence
from typing import Any

from speed_cabinet.config.schema import Config
from speed_cabinet.config.settings import with_value
from speed_cabinet.screens.menu import Menu, Row, setting_row
from speed_engine import SECOND
from speed_engine.games import GAMES
from speed_engine.model import SEAT_NAMES, SEATS, rival

KID_CARDS = 6

Put = Callable[[str, Any], None]

_RULE_LABELS = {
    "wrap": "King-ace wrap",
    "doubles": "Doubles",
    "flip": "Slaps to flip",
    "auto_flip_ms": "Auto flip",
    "lockout_ms": "Lockout",
    "refill": "Refill",
    "reserve": "Reserve",
    "starters": "Starters",
    "finish": "Finish",
    "max_rounds": "Round limit",
    "best_of": "Best of",
}
_RULE_STEPS: dict[str, Sequence[int | None]] = {
    "auto_flip_ms": (None, 500, 1000, 1500, 2000, 3000, 5000, 10_000),
    "lockout_ms": (0, 250, 500, 750, 1000, 1500, 2000),
    "max_rounds": (0, 1, 2, 3, 5, 7, 10),
}


def game_rows(config: Config, put: Put) -> list[Row]:
    game = setting_row(config, "game", "Game", put, show=lambda name: GAMES[name].title)
    return [
        game._replace(help=GAMES[config.game].summary),
        setting_row(config, "bot", "Bot level", put),
    ]


def rule_rows(config: Config, put: Put) -> list[Row]:
    """A row for each house rule that the chosen game uses."""
    game = GAMES[config.game]

    def row(name: str) -> Row:
        def show(value: Any) -> str:
            if value is None:
                return f"Usual ({game.default_auto_flip_ms / 1000:g} s)"
            if value == 0:
                return "None"
            return f"{value / 1000:g} s" if name.endswith("_ms") else str(value)

        steps = _RULE_STEPS.get(name, ())
        return setting_row(config, f"rules.{name}", _RULE_LABELS[name], put, steps, show)

    return [row(name) for name in _RULE_LABELS if name in game.rule_names]


def seat_rows(config: Config, put: Put) -> list[Row]:
    return [
        setting_row(config, f"{SEAT_NAMES[seat]}.{name}", f"Player {seat + 1} {name}", put)
        for seat in SEATS
        for name in ("style", "hints", "handicap")
    ]


class _Choices(Menu):
    patience = 30 * SECOND

    def _put(self, key: str, value: Any) -> None:
        self.session.choices = with_value(self.session.choices, key, value)


class Options(_Choices):
    title = "Options"

    def rows(self) -> Sequence[Row]:
        choices = self.session.choices
        return [
            *game_rows(choices, self._put),
            rule_rows(choices, self._put)[0],
            *(self._kid_row(seat) for seat in SEATS),
            self._page(HouseRules, "Play it the way your family does"),
            self._page(PlayerAids, "Control style, hints and handicap for each seat"),
        ]

    def _page(self, page: type[Menu], help: str) -> Row:
        return Row(page.title, help, open=lambda at: page(self.session, at, self.wake))

    def _kid_row(self, seat: int) -> Row:
        seats = self.session.choices.seats
        is_kid = seats[seat].hints and seats[rival(seat)].handicap == KID_CARDS

        def toggle(_: int) -> None:
            self._put(f"{SEAT_NAMES[seat]}.hints", not is_kid)
            self._put(f"{SEAT_NAMES[rival(seat)]}.handicap", 0 if is_kid else KID_CARDS)

        help = "Playable cards glow, and the rival takes six of yours"
        return Row(f"Player {seat + 1} is a kid", help, "Yes" if is_kid else "No", toggle)


class HouseRules(_Choices):
    title = "House rules"

    def rows(self) -> Sequence[Row]:
        return rule_rows(self.session.choices, self._put)


class PlayerAids(_Choices):
    title = "Player aids"

    def rows(self) -> Sequence[Row]:
        return seat_rows(self.session.choices, self._put)
