"""The result screen."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.views.parts import draw_prompts, headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.result import Result


def draw(stage: Stage, screen: Result, scene: Scene) -> None:
    headline(stage, "RESULT", 300, 120)
    draw_prompts(stage, screen)
