"""What several views share."""

from math import ceil

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.theme import AMBER, MUTED, VIOLET, WHITE, Colour, Point
from speed_cabinet.screens.screen import Screen
from speed_cabinet.session import Session

_TIMER_CELLS = 20


def headline(stage: Stage, words: str, y: float, size: int = 64, colour: Colour = WHITE) -> None:
    glow = VIOLET if colour == WHITE else colour
    stage.text(words, (stage.width / 2, y), size, colour, italic=True, glow=glow, fit=stage.safe.w)


def draw_prompts(stage: Stage, screen: Screen, y: float | None = None) -> None:
    """The screen's buttons, as those of whoever has the menu keys, or else of the first player."""
    session = screen.session
    stage.prompts(screen.prompts(), y, seat=min(session.desktop_seats or session.seating or [0]))


def draw_timer(stage: Stage, at: Point, width: int, share_left: float, colour: Colour) -> None:
    cells = ceil(_TIMER_CELLS * min(1.0, max(0.0, share_left)))
    bar = (at[0] - width / 2, at[1] - 8, width, 16)
    stage.still(Stage.meter, bar, cells, _TIMER_CELLS, colour)


def draw_credits(stage: Stage, session: Session, at: Point) -> None:
    if session.config.operator.coins:
        credits = session.store.credits
        stage.text(f"CREDITS {credits}", at, 26, AMBER if credits else MUTED)
