"""What has only just happened, which is all that the table's animation needs to know."""

from collections.abc import Sequence
from typing import TypeVar

from speed_engine import MS
from speed_engine import events as ev

FLIGHT = 120 * MS
MEMORY = 1300 * MS  # no effect lasts longer

E = TypeVar("E", bound=ev.Event)


def latest(events: Sequence[ev.Event], kind: type[E], seat: int | None = None) -> E | None:
    """The last event of a kind in this round; of one player, if `seat` is given."""
    for event in reversed(events):
        if isinstance(event, kind) and seat in (None, getattr(event, "player", None)):
            return event
        if isinstance(event, ev.Dealt):
            break
    return None
