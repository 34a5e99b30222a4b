"""Settings by their dotted keys, such as "rules.wrap"."""

from dataclasses import replace
from functools import reduce
from typing import Any

from speed_cabinet.config.schema import FORMAT, Config
from speed_engine.games import GAMES
from speed_engine.options import Option, options_of

SECTIONS = ("rules", "p1", "p2", "display", "lights", "sound", "operator")

_DEFAULTS = Config()


def value_at(config: Config, key: str) -> Any:
    return reduce(getattr, key.split("."), config)


def option_at(key: str) -> Option:
    section, _, name = key.rpartition(".")
    return options_of(getattr(_DEFAULTS, section) if section else _DEFAULTS)[name]


def with_value(settings: Any, key: str, value: Any) -> Any:
    name, nested, rest = key.partition(".")
    if nested:
        value = with_value(getattr(settings, name), rest, value)
    return replace(settings, **{name: value})


def effective(config: Config, *, on_pi: bool) -> dict[str, Any]:
    """Every setting as it will be used, in the shape of the file."""
    data: dict[str, Any] = {"format": FORMAT, **_values(config)}
    data |= {name: _values(getattr(config, name)) for name in SECTIONS}
    data["rules"]["auto_flip_ms"] = GAMES[config.game].auto_flip_ms(config.rules)
    if config.display.fullscreen is None:
        data["display"]["fullscreen"] = on_pi
    data["lights"]["zones"] = [zone._asdict() for zone in config.lights.zones]
    panel = config.panel.items()
    data["pins"] = _nested({c: "none" if s.pin is None else s.pin for c, s in panel})
    data["usb"] = _nested({control: switch.usb for control, switch in panel if switch.usb})
    data["switches"] = {
        "normally_closed": [control for control, switch in panel if switch.normally_closed],
        **_nested({control: switch.kind for control, switch in panel}),
    }
    return data


def _values(settings: Any) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in options_of(settings)}


def _nested(by_control: dict[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for control, value in by_control.items():
        seat, _, button = control.rpartition(".")
        (nested.setdefault(seat, {}) if seat else nested)[button] = value
    return nested
