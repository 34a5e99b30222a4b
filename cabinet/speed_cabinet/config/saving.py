"""Changing settings in the file, leaving its comments and layout as they are."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from speed_cabinet.config.document import naming, read_text, tidy
from speed_cabinet.config.reading import from_text
from speed_cabinet.config.schema import Config, Switch
from speed_cabinet.config.section import normal
from speed_cabinet.config.template import template
from speed_cabinet.files import write_atomically


def save(path: Path, changes: Mapping[str, Any]) -> Config:
    """Set dotted keys, or remove those given as None. On a UserError the old file is whole."""
    with naming(path):
        before = read_text(path) if path.exists() else template()
        from_text(before)  # never write over a file that is being mended by hand
        after = edited(before, changes)
        config = from_text(after)
        write_atomically(path, after.encode())
    return config


def wiring_changes(old: Mapping[str, Switch], new: Mapping[str, Switch]) -> dict[str, Any]:
    """Every pin is named, so that no default can claim one that another control has taken."""
    changes: dict[str, Any] = {}
    for control, switch in new.items():
        changes[f"pins.{control}"] = "none" if switch.pin is None else switch.pin
        if switch.usb != old[control].usb:
            changes[f"usb.{control}"] = switch.usb or None
        if switch.kind != old[control].kind:
            changes[f"switches.{control}"] = switch.kind
    inverted = [control for control, switch in new.items() if switch.normally_closed]
    return changes | {"switches.normally_closed": inverted or None}


def edited(content: str, changes: Mapping[str, Any]) -> str:
    import tomlkit

    newline = "\r\n" if "\r\n" in content else "\n"
    content = tidy(content)
    for key, value in changes.items():
        # Parsed afresh for each key: tomlkit's view of a table in several parts goes stale.
        document = tomlkit.parse(content)
        if not _change(document, key, value) and value is not None:
            _add(document, key.split("."), value)
        content = tomlkit.dumps(document)
    return content.replace("\n", newline)


def _change(table: MutableMapping[str, Any], key: str, value: Any) -> bool:
    """Change a key where it stands, however it is spelled, and say whether it was there."""
    for spelled in list(table):
        name = normal(spelled)
        if name == key:
            if value is None:
                del table[spelled]
            else:
                table[spelled] = value
            return True
        inner = table[spelled]
        is_parent = key.startswith(f"{name}.") and isinstance(inner, MutableMapping)
        if is_parent and _change(inner, key[len(name) + 1 :], value):
            return True
    return False


def _add(table: Any, path: list[str], value: Any, *, top: bool = True) -> None:
    import tomlkit
    from tomlkit.items import Table

    name, *rest = path
    spelled = next((key for key in table if normal(key) == name), None)
    if not rest:
        table[name] = value
    elif spelled is not None:
        _add(table[spelled], rest, value, top=False)
    elif top:
        table[name] = tomlkit.table(is_super_table=False)
        _add(table[name], rest, value, top=False)
    elif isinstance(table, Table):
        table.append(tomlkit.key(path), value)
    else:
        table[name] = {rest[0]: value}
