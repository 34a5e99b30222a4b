"""Notices switches that are stuck or chattering, so that they can be reported and ignored."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from speed_cabinet.input.controls import Edge
from speed_engine import MS, SECOND
from speed_engine.model import LONG_AGO

STUCK_AFTER = 60 * SECOND  # longer than a game, through which a player may hold a pile button
STUCK_FROM_START_AFTER = 5 * SECOND
CHATTER_LIMITS = ((20, SECOND), (500, 60 * SECOND))  # presses, in a time, that no hand makes
CHATTER_ENDS_AFTER = 2 * SECOND
BOUNCE_GAP = 12 * MS  # edges closer than this belong to one bounce

Fault = Literal["stuck", "chattering"]


@dataclass
class SwitchHealth:
    control: str
    closed: bool = False
    presses: int = 0
    bounce: int = 0  # how long the latest closing or opening bounced
    worst_bounce: int = 0
    closure: int = 0  # the longest unbroken contact of the latest press
    stuck_at: int | None = None  # when it will count as stuck, unless it opens
    chatters_until: int = LONG_AGO
    _burst_began: int = LONG_AGO
    _last_edge: int = LONG_AGO
    _recent: deque[int] = field(default_factory=lambda: deque(maxlen=CHATTER_LIMITS[-1][0]))

    def note_edge(self, edge: Edge) -> None:
        was_closed, self.closed = self.closed, edge.closed
        if edge.found:
            if edge.closed != was_closed:
                self.stuck_at = edge.at + STUCK_FROM_START_AFTER if edge.closed else None
            return
        gap = edge.at - self._last_edge
        if gap > BOUNCE_GAP:
            self._burst_began = edge.at
        if was_closed:
            self.closure = max(self.closure, gap)
        elif gap > BOUNCE_GAP:
            self.closure = 0
        self._last_edge = edge.at
        self.bounce = edge.at - self._burst_began
        self.worst_bounce = max(self.worst_bounce, self.bounce)
        if not edge.closed:
            self.stuck_at = None
        elif self.stuck_at is None:
            self.stuck_at = edge.at + STUCK_AFTER

    def admits_press(self, at: int) -> bool:
        self.presses += 1
        self._recent.append(at)
        if at < self.chatters_until or any(
            len(self._recent) >= presses and at - self._recent[-presses] <= within
            for presses, within in CHATTER_LIMITS
        ):
            self.chatters_until = at + CHATTER_ENDS_AFTER
        return at >= self.chatters_until

    def fault(self, now: int) -> Fault | None:
        never_settles = self.bounce > SECOND and now - self._last_edge < CHATTER_ENDS_AFTER
        if now < self.chatters_until or never_settles:
            return "chattering"
        return "stuck" if self.stuck_at is not None and now >= self.stuck_at else None
