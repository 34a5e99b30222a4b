"""Two seats: who has each, and how to take the other."""

from math import ceil

from pygame import Rect

from speed_cabinet.display.motion import wave
from speed_cabinet.display.stage import Stage
from speed_cabinet.display.theme import AMBER, MUTED, SEAT_COLOURS, VIOLET, WHITE
from speed_cabinet.display.views.parts import draw_credits, draw_prompts, draw_timer, headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.join import Join
from speed_engine import SECOND
from speed_engine.model import SEATS


def draw(stage: Stage, screen: Join, scene: Scene) -> None:
    session = screen.session
    left = (screen.deadline or 0) - scene.now
    if session.needs_coin:
        headline(stage, "INSERT COIN", 80, colour=AMBER)
    else:
        headline(stage, f"DEALING IN {max(1, ceil(left / SECOND))}", 80)
    draw_timer(
        stage, (640, 140), 500, left / ((screen.deadline or 0) - screen.waiting_since), VIOLET
    )
    for seat in SEATS:
        box, colour = Rect(64 + 616 * seat, 180, 536, 400), SEAT_COLOURS[seat]
        stage.panel(box, colour, lit=seat in session.seating)
        stage.text(f"PLAYER {seat + 1}", (box.centerx, 260), 64, colour, italic=True)
        if seat in session.seating:
            stage.text("READY", box.center, 80, WHITE, italic=True)
        else:
            stage.text("PRESS TO JOIN", box.center, 44, MUTED, alpha=wave(scene.now, SECOND))
    draw_credits(stage, session, (640, 610))
    draw_prompts(stage, screen)
