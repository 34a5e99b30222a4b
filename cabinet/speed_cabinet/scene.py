"""What every output is shown, once a frame. Outputs read it and never call back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from speed_cabinet.config.schema import Config

if TYPE_CHECKING:
    from speed_cabinet.screens.screen import Screen


class Cue(Enum):
    """Something that happened outside a match, and deserves a sound."""

    MOVE = auto()
    SELECT = auto()
    REFUSE = auto()
    JOIN = auto()
    COIN = auto()
    RECORD = auto()


@dataclass(frozen=True)
class Scene:
    now: int
    screen: "Screen"
    config: Config
    held: frozenset[str] = frozenset()  # controls, such as "p1.card3"
    key_caps: Mapping[str, str] = field(default_factory=dict)  # for controls played on a keyboard
    notices: tuple[str, ...] = ()  # faults to show on screen, a sentence each
    cues: tuple[Cue, ...] = ()  # since the previous frame
    hour: int = 12  # local time, for quiet hours


class Part(Protocol):
    @property
    def problem(self) -> str | None:
        """Why this part of the cabinet is not working, if it should be."""

    def close(self) -> None: ...


class Output(Part, Protocol):
    def show(self, scene: Scene) -> None: ...
