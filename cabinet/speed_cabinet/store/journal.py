"""A match on its way into a replay file."""

import os
from collections.abc import Callable, Sequence

from speed_engine import SECOND, Press, Setup
from speed_engine.events import Event

HAND_OVER_EVERY = 5 * SECOND
MAX_ITEMS = 20_000  # more than a replay file can hold


class Journal:
    """The frame loop only appends here; the writer thread encodes and writes."""

    def __init__(
        self, setup: Setup, bots: tuple[str | None, ...], wake: Callable[[], None] | None
    ) -> None:
        self.match_id = os.urandom(6).hex()
        self.setup = setup
        self.bots = bots
        self.items: list[Press | Event] = []
        self.closed = False
        self._wake = wake
        self._handed_over_at = 0

    def write(self, presses: Sequence[Press], events: Sequence[Event]) -> None:
        if self._wake is None or self.closed or len(self.items) >= MAX_ITEMS:
            return
        self.items += (*presses, *events)
        if events and events[-1].at - self._handed_over_at >= HAND_OVER_EVERY:
            self._handed_over_at = events[-1].at
            self._wake()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            if self._wake:
                self._wake()
