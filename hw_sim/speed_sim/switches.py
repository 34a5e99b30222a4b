"""Switches behind a gpiozero pin factory, which deliver their edges as lgpio does."""

from collections.abc import Iterable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from gpiozero.pins.mock import MockFactory, MockPin
from gpiozero.pins.pi import PiBoardInfo, PiPin

from speed_engine import SECOND
from speed_sim.clock import VirtualClock

PI_4 = 0xC03114


class _Scheduled(NamedTuple):
    at: int
    order: int
    pin: int
    pressed: bool
    dropped: bool


class Switches:
    def __init__(self, clock: VirtualClock, normally_closed: Iterable[int] = ()) -> None:
        self.pressed: set[int] = set()
        self.normally_closed = set(normally_closed)
        self.clock = clock
        self._edges: list[_Scheduled] = []
        self._arrivals: dict[int, int] = {}  # by stamp: edges that tie arrive together
        self._order = count()
        self.open_pins: dict[int, _Pin] = {}

    def open_factory(self) -> Any:
        return _Factory(self)

    def schedule(
        self, pin: int, at: int, offsets: Sequence[int], *, late: int = 0, drop: int | None = None
    ) -> None:
        """Press and release alternately at these offsets. Edge number `drop` is never reported."""
        for index, offset in enumerate(offsets):
            self.set(pin, at + offset, index % 2 == 0, late=late, dropped=index == drop)

    def set(
        self, pin: int, at: int, pressed: bool, *, late: int = 0, dropped: bool = False
    ) -> None:
        heappush(self._edges, _Scheduled(at, next(self._order), pin, pressed, dropped))
        self._arrivals[at] = max(self._arrivals.get(at, at), at + late)

    def run_until(self, until: int) -> None:
        """Move the clock on, delivering edges in timestamp order: a late one holds up the rest."""
        while self._edges and self._arrivals[self._edges[0].at] <= until:
            edge = heappop(self._edges)
            self.clock.now = max(self.clock.now, self._arrivals[edge.at])
            if not self._edges or self._edges[0].at != edge.at:
                del self._arrivals[edge.at]
            (self.pressed.add if edge.pressed else self.pressed.discard)(edge.pin)
            if not edge.dropped and edge.pin in self.open_pins:
                self.open_pins[edge.pin].emit(edge.at)
        self.clock.now = max(self.clock.now, until)

    def level(self, pin: int) -> bool:
        """High, through the pull-up, unless the switch joins the pin to ground."""
        return (pin in self.pressed) == (pin in self.normally_closed)


class _Pin(MockPin):  # type: ignore[misc]
    """MockPin stamps with the real clock, and cannot repeat a level."""

    def emit(self, at: int) -> None:
        if self._when_changed is not None:
            PiPin._call_when_changed(self, at / SECOND, int(self.state))

    def _get_state(self) -> bool:
        switches: Switches = self.factory.switches
        return switches.level(self._number)

    def _call_when_changed(self) -> None:
        """Only `emit` makes edges."""


class _Factory(MockFactory):  # type: ignore[misc]
    def __init__(self, switches: Switches) -> None:
        super().__init__(f"{PI_4:x}", _Pin)
        self.switches = switches

    def pin(self, name: int) -> _Pin:
        pin: _Pin = super().pin(name)
        self.switches.open_pins[name] = pin
        return pin

    def ticks(self) -> float:
        return self.switches.clock() / SECOND

    def _get_board_info(self) -> Any:
        return _board()


@cache
def _board() -> Any:
    return PiBoardInfo.from_revision(PI_4)
