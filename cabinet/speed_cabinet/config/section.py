"""Taking typed values out of parsed TOML, with a short message for each way it can be wrong."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from speed_cabinet.errors import UserError, did_you_mean
from speed_engine.options import Option, OptionError, options_of, spell

T = TypeVar("T")
D = TypeVar("D")


class Section:
    """A table whose keys are taken one by one, so that whatever is left over is a typo."""

    def __init__(self, values: Mapping[str, Any], prefix: str = "") -> None:
        self.values = values
        self._prefix = prefix
        self._known: list[str] = []
        self._children: list[Section] = []

    def fail(self, key: str, cause: str) -> UserError:
        return UserError(f"{self._prefix}{key} {cause}")

    def get(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        """The key's value, through a function that raises ValueError to refuse it."""
        self._known.append(key)
        if key not in self.values:
            return default
        try:
            return read(self.values[key])
        except ValueError as error:
            raise UserError(f"{self._prefix}{key}: {error}") from None

    def require(self, key: str, read: Callable[[Any], T]) -> T:
        value = self.get(key, read, None)
        if value is None:
            unknown = (name for name in self.values if name not in self._known)
            typo = next((name for name in unknown if did_you_mean(name, [key])), None)
            raise self.fail(key, f"is missing; is {spell(typo)} a typo?" if typo else "is missing")
        return value

    def section(self, key: str) -> "Section":
        return self._child(self.get(key, _table, {}), f"{self._prefix}{key}.")

    def sections(self, key: str) -> list["Section"]:
        tables = self.get(key, list_of(_table), ())
        return [self._child(t, f"{self._prefix}{key}[{n}].") for n, t in enumerate(tables, 1)]

    def option(self, key: str, spec: Option) -> Any:
        return self.get(key, lambda value: _option_value(value, spec), spec.default)

    def build(self, settings: type[T], **others: Any) -> T:
        values = {key: self.option(key, spec) for key, spec in options_of(settings).items()}
        try:
            return settings(**values, **others)
        except OptionError as error:
            raise self.fail(error.key, error.cause) from None

    def check_format(self, newest: int) -> None:
        version = self.get("format", whole_number, newest)
        if version > newest:
            raise UserError(f"format {version} is newer than this release, which reads {newest}")
        if version < 1:
            raise self.fail("format", f"must be 1 or more, not {version}")

    def refuse_unknown(self) -> None:
        everywhere = [s._prefix + key for s in self._family() for key in s._known]
        for section in self._family():
            for key in section.values:
                if key not in section._known:
                    elsewhere = [n for n in everywhere if n.rpartition(".")[2] == key]
                    hint = did_you_mean(key, section._known) or (
                        f"; did you mean {_placed(elsewhere[0])}?" if elsewhere else ""
                    )
                    known = f"; known here: {', '.join(section._known)}"
                    name = (section._prefix + key)[:80]
                    raise UserError(f"unknown key {spell(name)}{hint or known}")

    def _child(self, values: Mapping[str, Any], prefix: str) -> "Section":
        self._children.append(Section(values, prefix))
        return self._children[-1]

    def _family(self) -> Iterator["Section"]:
        yield self
        for child in self._children:
            yield from child._family()


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text in quotes, not {spell(value)}")
    return value.strip()


def whole_number(value: Any) -> int:
    number = _as_whole(value)
    if type(number) is not int:
        raise ValueError(f"must be a whole number, not {spell(value)}")
    return number


def list_of(read: Callable[[Any], T], length: int | None = None) -> Callable[[Any], tuple[T, ...]]:
    def read_list(value: Any) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise ValueError(f"must be a list in [brackets], not {spell(value)}")
        if length not in (None, len(value)):
            raise ValueError(f"must list {length} items, not {len(value)}")
        return tuple(map(read, value))

    return read_list


def one_of(names: tuple[str, ...]) -> Callable[[Any], str]:
    return lambda value: str(_option_value(value, Option(names[0], "", names)))


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"must be a table of keys, not {spell(value)}")
    return value


def _as_whole(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", value):
        return int(value)
    return value


def _option_value(value: Any, spec: Option) -> Any:
    meant = value
    if spec.allowed is None:  # free text, such as a path, keeps its case
        meant = value.strip() if isinstance(value, str) else value
    elif isinstance(spec.allowed[0], bool) and isinstance(value, str):
        meant = {"true": True, "false": False}.get(normal(value), value)
    elif isinstance(spec.allowed[0], int):
        meant = _as_whole(value)
    elif isinstance(value, str):
        meant = normal(value)
    if spec.accepts(meant):
        return meant
    names = spec.allowed if isinstance(spec.allowed, tuple) and isinstance(meant, str) else ()
    hint = did_you_mean(str(meant), [name for name in names if isinstance(name, str)])
    allowed = "one of the known names" if len(names) > 8 and hint else spec.describe_allowed()
    raise ValueError(f"must be {allowed}, not {spell(value)}{hint}")


def _placed(name: str) -> str:
    return name if "." in name else f"{name}, above the first [section]"


def normal(name: str) -> str:
    return name.strip().lower()
