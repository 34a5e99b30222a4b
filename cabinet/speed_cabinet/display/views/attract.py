"""The attract loop."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.table import draw_table
from speed_cabinet.display.views.parts import headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.attract import Attract

WHOLE_SCREEN = True


def draw(stage: Stage, screen: Attract, scene: Scene) -> None:
    if screen.feed:
        draw_table(stage, screen.feed, scene, tappable=False)
    else:
        for _ in stage.pages():
            headline(stage, "SPEED", 300, 240)
            stage.text("PRESS ANY KEY" if stage.keys else "PRESS ANY BUTTON", (640, 560), 44)
    stage.target("p1.start", (0, 0, stage.width, stage.height))
