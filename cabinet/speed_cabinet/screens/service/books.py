"""Credits, records and resets."""

from collections.abc import Sequence
from functools import partial

from speed_cabinet.config.schema import Config
from speed_cabinet.config.settings import value_at
from speed_cabinet.screens.menu import Row
from speed_cabinet.screens.screen import Screen
from speed_cabinet.screens.service import Page
from speed_cabinet.screens.service.confirm import Confirm, asking_row
from speed_cabinet.store import Board, Entry
from speed_engine.options import options_of

_RESET_SECTIONS = ("rules", "p1", "p2", "sound")


class Coins(Page):
    title = "Coins"
    verb = "Add one"

    def rows(self) -> Sequence[Row]:
        store, coins = self.session.store, self.session.config.operator.coins
        price = self.setting("operator.coins", "Price")
        return [
            price._replace(value="One coin" if coins else "Free play"),
            Row(
                "Credits",
                "Credits are kept through a power cut. One added here is not counted as a coin",
                str(store.credits),
                open=lambda _: store.add_credits(1, coin=False),
            ),
        ]


class Records(Page):
    title = "Records"
    verb = "Delete"

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(
                f"{board.title.capitalize()} {place}:  {entry.initials}",
                board.subtitle,
                entry.score_text,
                open=partial(self._ask, board, entry),
            )
            for board in self.session.store.boards()
            for place, entry in enumerate(board.entries, 1)
        ]
        return rows or [Row("No records yet", "Fastest wins and longest chains appear here")]

    def _ask(self, board: Board, entry: Entry, at: int) -> Screen:
        detail = " · ".join((entry.initials, entry.score_text, board.title, board.subtitle))
        delete = self.session.store.delete_entry
        return Confirm(self, at, "Delete this record?", detail, lambda _: delete(entry.id))


class Resets(Page):
    title = "Resets"
    verb = "Reset"

    def rows(self) -> Sequence[Row]:
        store = self.session.store
        return [
            asking_row(
                self,
                "Clear the records",
                "Every fastest win and longest chain is deleted for good",
                lambda _: store.reset_records(),
                str(sum(len(board.entries) for board in store.boards())),
            ),
            asking_row(
                self,
                "Clear the audits",
                "Matches, play time, coins and presses go back to zero. Credits stay",
                lambda _: store.reset_audits(),
            ),
            asking_row(
                self,
                "Clear the credits",
                "Credits that have been paid for are lost",
                lambda _: store.add_credits(-store.credits),
                str(store.credits),
            ),
            asking_row(
                self,
                "Reset rules and sound",
                "They go back to their defaults. Wiring, strip, picture and coins stay",
                self._reset_settings,
            ),
        ]

    def _reset_settings(self, at: int) -> None:
        session, defaults = self.session, Config()
        keys = [*options_of(defaults)]
        for section in _RESET_SECTIONS:
            keys += [f"{section}.{name}" for name in options_of(getattr(defaults, section))]
        for key in keys:
            if value_at(session.config, key) != value_at(defaults, key):
                session.change(at, key, value_at(defaults, key))
