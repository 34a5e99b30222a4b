"""All the cabinet's inputs as one: backends' edges in, named and ordered signals out."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Protocol

from speed_cabinet.config.schema import Switch
from speed_cabinet.input.controls import Edge, Signal
from speed_cabinet.input.debounce import KINDS
from speed_cabinet.input.header import wire_name
from speed_cabinet.input.health import STUCK_AFTER, Fault, SwitchHealth
from speed_cabinet.input.sequencer import Sequencer, Timeline

_UNBOUND = "", Switch(None, "button")


class Backend(Protocol):
    """A source of edges that carry the kernel's timestamps."""

    @property
    def problem(self) -> str | None: ...

    @property
    def connected(self) -> bool:
        """Whether any control can be pressed through it."""

    def listen(self, switches: Iterable[Switch], *, everything: bool) -> None:
        """Listen to these switches, or to every wire. Each wire's first edge must be `found`."""

    def poll(self, now: int) -> Iterable[Edge]: ...

    def close(self) -> None: ...


class Panel:
    def __init__(self, backends: Sequence[Backend], switches: Mapping[str, Switch]) -> None:
        self.backends = backends
        self.sequencer = Sequencer()
        self._held_since: dict[str, int] = {}
        self.rewire(switches)

    def rewire(self, switches: Mapping[str, Switch], *, everything: bool = False) -> None:
        """Bind wires to controls. With `everything`, unbound wires are heard too."""
        self.health: dict[str, SwitchHealth] = {}
        self._bindings = {
            wire: (control, switch)
            for control, switch in switches.items()
            for wire in (switch.usb, "" if switch.pin is None else wire_name(switch.pin))
            if wire
        }
        self._held_since.clear()
        for backend in self.backends:
            backend.listen(switches.values(), everything=everything)

    @property
    def connected(self) -> bool:
        return any(backend.connected for backend in self.backends)

    def held(self, at: int) -> frozenset[str]:
        return frozenset(
            control for control, since in self._held_since.items() if at - since < STUCK_AFTER
        )

    def faults(self, now: int) -> dict[str, Fault]:
        return {
            switch.control: fault
            for switch in self.health.values()
            if switch.control and (fault := switch.fault(now))
        }

    def advance(self, now: int, keys: Sequence[tuple[str, bool]], timeline: Timeline) -> None:
        """Bring the timeline up to now, which must have been read before this call."""
        gate = _Gate(self, timeline)
        edges = [edge for backend in self.backends for edge in backend.poll(now)]
        for edge in sorted(edges, key=attrgetter("arrived")):
            self._take(edge, gate)
        self.sequencer.unstamped(now, keys)
        self.sequencer.advance(now, gate)

    def admits(self, signal: Signal) -> bool:
        """Keep track of what is held, and refuse the presses of a chattering switch."""
        if not signal.down:
            self._held_since.pop(signal.control, None)
            return True
        health = self.health.get(signal.wire)
        if health and not health.admits_press(signal.at):
            return False
        if signal.control:
            self._held_since[signal.control] = signal.at
        return True

    def _take(self, edge: Edge, timeline: Timeline) -> None:
        control, switch = self._bindings.get(edge.wire, _UNBOUND)
        if switch.normally_closed:
            edge = edge._replace(closed=not edge.closed)
        if edge.found:
            self.health[edge.wire] = SwitchHealth(control)
            self._held_since.pop(control, None)
            self.sequencer.watch(control, KINDS[switch.kind], edge)
        if health := self.health.get(edge.wire):  # else it was polled just before a rewiring
            health.note_edge(edge)
            if not edge.found:
                self.sequencer.edge(edge, timeline)


class _Gate:
    """A timeline that hears only the signals which the panel admits."""

    def __init__(self, panel: Panel, timeline: Timeline) -> None:
        self._panel = panel
        self._timeline = timeline
        self.next_due = timeline.next_due

    def handle(self, at: int, signals: Sequence[Signal]) -> None:
        self._timeline.handle(at, [signal for signal in signals if self._panel.admits(signal)])
