"""What a check has to say."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    status: Literal["ok", "warn", "fail"]
    detail: str
    fix: str = ""
