"""Finding USB input devices, and naming their buttons by the port that they are plugged into.

Twin encoders have the same name and swap event numbers between boots. Only the port stays.
"""

import re
import struct
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

SYSFS = Path("/sys/class/input")
DEVICES = Path("/dev/input")
EVIOCSCLOCKID = 0x400445A0  # from linux/input.h; evdev has no call for it
CLOCK_MONOTONIC = 1

_SPELLING = re.compile(r"(usb-\S+)\s+(?:key\s*([0-9]{1,3})|axis\s*([0-9]{1,2})\s*([+-]))")


def key_wire(port: str, code: int) -> str:
    return f"{port} key {code}"


def axis_wire(port: str, code: int, direction: str) -> str:
    return f"{port} axis {code}{direction}"


def port_of(wire: str) -> str:
    return wire.partition(" ")[0]


def parse_usb(text: str) -> str:
    """The wire that the config's text means, or "" for none."""
    name = text.strip().lower()
    if name in ("", "none"):
        return ""
    if not (match := _SPELLING.fullmatch(name)):
        raise ValueError(
            f'{text[:60]!r} is not a USB button such as "usb-xhci-hcd.0-1/input0 key 288"; '
            "the wiring wizard fills these in"
        )
    port, key, axis, direction = match.groups()
    return key_wire(port, int(key)) if key else axis_wire(port, int(axis), direction)


def short_name(wire: str) -> str:
    """A wire's name for the screen: "USB 0-1.3 key 288". A pin's name is short already."""
    return re.sub(r"^usb-\S*?(\d?-[\d.]+)/input\d+", r"USB \1", wire)


def shortest_name(wire: str) -> str:
    """Shorter still: "key 288"."""
    return wire.partition(" ")[2] or wire


class Bus(Protocol):
    """Both calls may wait."""

    def ports(self) -> dict[str, Path]:
        """The device file on each port."""

    def open(self, path: Path) -> Any:
        """An `evdev.InputDevice` that stamps its events with the monotonic clock."""


class LinuxBus:
    """Looks in sysfs, so that evdev is loaded only if there is something for it to read."""

    def ports(self) -> dict[str, Path]:
        nodes = []
        for node in SYSFS.glob("event*"):
            with suppress(OSError, ValueError):  # unplugged just now
                device = (node / "device").resolve()
                place = (device / "phys").read_text(errors="replace").strip().lower()
                nodes.append((int(device.name.removeprefix("input")), place, node.name))
        ports, seen = {}, Counter[str]()
        for _, place, name in sorted(nodes):
            if place.startswith("usb-"):
                seen[place] += 1  # a two-player board is two devices in one place, made in order
                ports[place if seen[place] == 1 else f"{place}#{seen[place]}"] = DEVICES / name
        return ports

    def open(self, path: Path) -> Any:
        import fcntl

        import evdev

        device = evdev.InputDevice(str(path))
        fcntl.ioctl(device.fd, EVIOCSCLOCKID, struct.pack("i", CLOCK_MONOTONIC))
        return device
