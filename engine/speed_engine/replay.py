"""The replay format: JSON Lines, a header and then presses and events in the order they happened.

Reading checks that each event could physically happen, and judges no rule.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any, NamedTuple, get_args

from speed_engine import events as ev
from speed_engine.cards import Card, Stack, format_stack, parse_card, parse_stack
from speed_engine.evolve import apply
from speed_engine.games import GAMES
from speed_engine.model import (
    GAME_CONTROLS,
    SEATS,
    SLOTS,
    Hand,
    Position,
    Press,
    Setup,
    State,
)
from speed_engine.options import options_of, spell
from speed_engine.possible import why_impossible
from speed_engine.rules import SECOND, Rules, SeatRules

FORMAT = 1
MAX_BYTES = 1_000_000

Reader = Callable[[Any], Any]


class ReplayError(ValueError):
    """Text that is not a replay. The message names the line and the cause."""


class Recording(NamedTuple):
    release: str
    setup: Setup
    bots: tuple[str | None, ...]
    presses: tuple[Press, ...]
    events: tuple[ev.Event, ...]


def header_line(release: str, setup: Setup, bots: Sequence[str | None]) -> str:
    seats = [asdict(seat) | {"bot": bot} for seat, bot in zip(setup.seats, bots, strict=True)]
    header = {"format": FORMAT, "release": release, "game": setup.game, "seed": setup.seed}
    return _dump(header | {"rules": asdict(setup.rules), "seats": seats})


def line(item: Press | ev.Event) -> str:
    name = _NAMES[type(item)]
    return _dump({"type": name} | {key: _plain(getattr(item, key)) for key in _KINDS[name][1]})


def parse(text: str) -> Recording:
    """Read a replay. One that was cut off is read as far as it goes."""
    rows = [(number, row) for number, row in enumerate(text.splitlines(), 1) if row.strip()]
    if not rows:
        raise ReplayError("it is empty")
    presses: list[Press] = []
    events: list[ev.Event] = []
    number, row = rows[0]
    try:
        release, setup, bots = _header(_load(row))
        state, latest = State(setup), 0
        for number, row in rows[1:]:
            if number == rows[-1][0] and _is_torn(row):
                break
            item = _item(_load(row))
            if isinstance(item, Press):
                presses.append(item)
                continue
            if cause := why_impossible(state, item, latest):
                raise ValueError(f'"{_NAMES[type(item)]}" is impossible: {cause}')
            state, latest = apply(state, item), item.at
            events.append(item)
    except ValueError as error:
        raise ReplayError(f"line {number}: {error}") from None
    except RecursionError:
        raise ReplayError(f"line {number}: it is nested too deeply") from None
    if not events:
        raise ReplayError("it ends before the cards are dealt")
    return Recording(release, setup, bots, tuple(presses), tuple(events))


def _dump(row: Mapping[str, object]) -> str:
    return json.dumps(row, separators=(",", ":")) + "\n"


def _plain(value: object) -> object:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Position):
        hands = [
            {"slots": list(map(format_stack, slots)), "draw": format_stack(draw)}
            for slots, draw in value.hands
        ]
        piles, reserves = (list(map(format_stack, stacks)) for stacks in value[:2])
        return {"piles": piles, "reserves": reserves, "hands": hands}
    if isinstance(value, tuple):
        is_stack = [isinstance(part, tuple) and not isinstance(part, Card) for part in value]
        return list(map(format_stack if all(is_stack) else _plain, value))
    return value


def _load(row: str) -> Any:
    try:
        return json.loads(row)
    except ValueError:
        raise ValueError("not JSON, so this is no replay or a damaged one") from None


def _is_torn(row: str) -> bool:
    try:
        _load(row)
    except ValueError:
        return row.lstrip().startswith("{")
    return False


def _one_of(*allowed: object) -> Reader:
    def read(value: Any) -> Any:
        if not any(type(value) is type(choice) and value == choice for choice in allowed):
            raise ValueError(f"must be one of {json.dumps(allowed)[1:-1]}, not {spell(value)}")
        return value

    return read


def _of_type(kind: type, description: str) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(f"must be {description}, not {spell(value)}")
        return value

    return read


def _between(least: int, most: int) -> Reader:
    def read(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"must be a whole number from {least} to {most}, not {spell(value)}")
        return value

    return read


def _list_of(reader: Reader, length: int = len(SEATS)) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) != length:
            raise ValueError(f"must be a list of {length}, not {spell(value)}")
        return tuple(map(reader, value))

    return read


def _optional(reader: Reader) -> Reader:
    return lambda value: None if value is None else reader(value)


def _read(row: Any, **readers: Reader) -> dict[str, Any]:
    """The named keys of an object. Others are ignored, so that a later release may add some."""
    if not isinstance(row, dict):
        raise ValueError(f"must be a JSON object, not {spell(row)}")
    values = {}
    for key, reader in readers.items():
        if key not in row:
            raise ValueError(f"{key} is missing")
        try:
            values[key] = reader(row[key])
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    return values


_text = _of_type(str, "text")
_flag = _of_type(bool, "true or false")
_object = _of_type(dict, "a JSON object")
_side = _one_of(*SEATS)
_slot = _one_of(*SLOTS)
_time = _between(0, 366 * 86_400 * SECOND)
_ordinal = _between(1, 9999)


def _card(value: Any) -> Card:
    return parse_card(_text(value))


def _stack(value: Any) -> Stack:
    return parse_stack(_text(value))


def _hand(row: Any) -> Hand:
    return Hand(**_read(row, slots=_list_of(_stack, len(SLOTS)), draw=_stack))


def _position(row: Any) -> Position:
    stacks = _list_of(_stack)
    return Position(**_read(row, piles=stacks, reserves=stacks, hands=_list_of(_hand)))


def _settings(kind: Any, row: Any) -> Any:
    """A rule that the file does not know keeps its default."""
    return kind(**{key: row[key] for key in options_of(kind) if key in _object(row)})


def _level(value: Any) -> Any:
    if not re.fullmatch(r"[a-z-]{1,12}", _text(value)):
        raise ValueError(f"must name a level, not {spell(value)}")
    return value


def _seat(row: Any) -> tuple[SeatRules, str | None]:
    return _settings(SeatRules, row), _read(row, bot=_optional(_level))["bot"]


def _header(row: Any) -> tuple[str, Setup, tuple[str | None, ...]]:
    if not isinstance(row, dict) or "format" not in row:
        raise ValueError("a replay begins with a header, and this is none")
    if (version := _read(row, format=_ordinal)["format"]) > FORMAT:
        raise ValueError(f"format {version} is newer than this release reads ({FORMAT}); upgrade")
    release, game, seed, rules, seats = _read(
        row,
        release=_text,
        game=_one_of(*GAMES),
        seed=_of_type(int, "a whole number"),
        rules=lambda rules: _settings(Rules, rules),
        seats=_list_of(_seat),
    ).values()
    seat_rules, bots = zip(*seats, strict=True)
    return release, Setup(game, rules, seat_rules, seed), bots


def _item(row: Any) -> Press | ev.Event:
    name = _read(row, type=_text)["type"]
    if name not in _KINDS:
        raise ValueError(f"{spell(name)} is no kind of event")
    kind, readers = _KINDS[name]
    item: Press | ev.Event = kind(**_read(row, **readers))
    return item


_FIELDS: dict[str, Reader] = {
    **dict.fromkeys(("at", "by", "lockout"), _time),
    **dict.fromkeys(("seat", "player", "pile"), _side),
    **dict.fromkeys(("aim", "winner"), _optional(_side)),
    **dict.fromkeys(("slot", "source"), _slot),
    **dict.fromkeys(("exact", "forced", "by_hand", "by_flip"), _flag),
    **dict.fromkeys(("game_number", "round"), _ordinal),
    "control": _one_of(*GAME_CONTROLS),
    "card": _card,
    "cards": _list_of(_between(0, 52)),
    "position": _position,
    "reserves": _list_of(_stack),
    "sources": _list_of(_one_of("reserve", "draw", *SLOTS, None)),
    "outcome": _one_of(*get_args(ev.Slapped.__annotations__["outcome"])),
    "reason": _one_of(*get_args(ev.Ending)),
    "taken": _list_of(_side),
}


def _kind(kind: Any, **exceptions: Reader) -> tuple[Any, dict[str, Reader]]:
    keys = Press._fields if kind is Press else [field.name for field in fields(kind)]
    return kind, {key: _FIELDS[key] for key in keys} | exceptions


_KINDS = {
    "press": _kind(Press),
    "dealt": _kind(ev.Dealt),
    "opened": _kind(ev.Opened),
    "played": _kind(ev.Played),
    "drew": _kind(ev.Drew),
    "shifted": _kind(ev.Shifted),
    "selected": _kind(ev.Selected, slot=_optional(_slot)),
    "beaten": _kind(ev.Beaten),
    "missed": _kind(ev.Missed, slot=_optional(_slot)),
    "slapped": _kind(ev.Slapped),
    "tied": _kind(ev.Tied),
    "rebuilt": _kind(ev.Rebuilt),
    "flipped": _kind(ev.Flipped, cards=_list_of(_optional(_card))),
    "went_out": _kind(ev.WentOut),
    "claimed": _kind(ev.Claimed),
    "round_ended": _kind(ev.RoundEnded),
    "game_ended": _kind(ev.GameEnded),
    "match_ended": _kind(ev.MatchEnded),
}
_NAMES = {kind: name for name, (kind, _) in _KINDS.items()}
