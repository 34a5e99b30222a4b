"""The challenge screen."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.views.parts import draw_prompts, headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.challenge import Challenge


def draw(stage: Stage, screen: Challenge, scene: Scene) -> None:
    headline(stage, "CHALLENGE", 300, 120)
    draw_prompts(stage, screen)
