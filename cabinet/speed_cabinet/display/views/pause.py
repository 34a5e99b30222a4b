"""The pause screen."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.views.parts import draw_prompts, headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.pause import Pause


def draw(stage: Stage, screen: Pause, scene: Scene) -> None:
    headline(stage, "PAUSE", 300, 120)
    draw_prompts(stage, screen)
