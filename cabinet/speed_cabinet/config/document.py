"""Reading a TOML file as people really save it. Scenarios are read through this too."""

import codecs
import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from speed_cabinet.config.section import Section, normal
from speed_cabinet.errors import UserError, did_you_mean
from speed_engine.options import OptionError

MAX_BYTES = 1_000_000
MAX_DEPTH = 8
MAX_DIGITS = 40

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TEXT_OR_COMMENT = re.compile(
    r'''("""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|\\.)'''
)
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\ufeff\x1a]")
_BOOLEAN = re.compile(r"(=[ \t]*)(true|false)\b", re.IGNORECASE)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]*+[ \t]*+){{{4 * MAX_DEPTH}}}")
_YES_OR_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_CAUSES = {
    "Cannot overwrite a value": "this key is set twice",
    "Cannot declare": "this table is begun twice; join the two",
    "Expected newline": "something follows the value; a number takes no unit",
    "Unescaped '\\'": "text with a backslash needs 'single quotes'",
    "Exceeds the limit": "a number is far too large",
}


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    try:
        yield
    except (UserError, OptionError) as error:
        raise UserError(f"{path}: {error}") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or error}") from None


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UserError("the file is too large: the limit is 1 MB")
    return _decode(content)


def tidy(text: str) -> str:
    """Undo what editors and word processors do to TOML, leaving strings and comments alone."""
    text = _INVISIBLE.sub("", re.sub(r"\r+\n?", "\n", text))
    for repair in (lambda code: code.translate(_CURLY_QUOTES), _tidy_code):
        parts = _TEXT_OR_COMMENT.split(text)
        parts[::2] = map(repair, parts[::2])
        text = "".join(parts)
    return text


def parse(text: str) -> Section:
    text = tidy(text)
    try:
        if _LONG_KEY.search("".join(_TEXT_OR_COMMENT.split(text)[::2])):
            raise RecursionError  # before tomllib spends minutes on it
        return Section(_fold(tomllib.loads(text), 0, ""))
    except RecursionError:
        raise UserError("the file is nested too deeply") from None
    except ValueError as error:
        raise UserError(_explain_syntax(str(error), text)) from None


def _decode(content: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    if encoding is None and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        return content.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise UserError(f"the file is cut short, or is not {encoding} text") from None
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _tidy_code(code: str) -> str:
    return _BOOLEAN.sub(lambda match: match[0].lower(), _ODD_SPACES.sub(" ", code))


def _fold(value: Any, depth: int, where: str) -> Any:
    """The same data with its names in lower case, and "p1.card1" opened out like p1.card1."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_fold(item, depth + 1, where) for item in value]
    if isinstance(value, int | float) and 10**MAX_DIGITS <= abs(value) < math.inf:
        raise UserError(f"{where.removesuffix('.')[:80]}: the number is far too large")
    if not isinstance(value, dict):
        return value
    folded: dict[str, Any] = {}
    for key, item in value.items():
        name, dotted, rest = normal(key).partition(".")
        _merge(
            folded,
            name,
            _fold({rest: item} if dotted else item, depth + 1, where + name + "."),
            where,
        )
    return folded


def _merge(table: dict[str, Any], name: str, value: Any, where: str) -> None:
    if name not in table:
        table[name] = value
    elif isinstance(table[name], dict) and isinstance(value, dict):
        for key, item in value.items():
            _merge(table[name], key, item, f"{where}{name}.")
    else:
        raise UserError(f"{where}{name} is set twice")


def _explain_syntax(message: str, text: str) -> str:
    place = re.search(r" \(at line (\d+), column (\d+)\)", message)
    lines = text.rstrip("\n").split("\n")
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    cause = re.sub(r" \(at [^()]*\)$", "", message)[:100]
    if cause == "Invalid value":
        cause = _explain_value(line[int(place[2]) - 1 :] if place else "")
    elif cause.startswith("Invalid initial character") and "{" in line:
        cause = "a { table } must be on one line, with no comma at its end"
    else:
        cause = next((plain for start, plain in _CAUSES.items() if cause.startswith(start)), cause)
    return f"line {number}: {cause[:1].lower()}{cause[1:]}: {line.strip()[:60]!r}"


def _explain_value(rest: str) -> str:
    value = normal(re.split(r"[,#}\]]", rest)[0])
    if not value:
        return "a value is missing"
    if re.match(r"\.\d", value):
        return "a number needs a digit before its point"
    meant = _YES_OR_NO.get(value, value)
    return "invalid value" + (did_you_mean(meant, ("true", "false")) or "; text needs quotes")
