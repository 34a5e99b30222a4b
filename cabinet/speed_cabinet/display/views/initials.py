"""The initials screen."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.views.parts import draw_prompts, headline
from speed_cabinet.scene import Scene
from speed_cabinet.screens.initials import Initials


def draw(stage: Stage, screen: Initials, scene: Scene) -> None:
    headline(stage, "INITIALS", 300, 120)
    draw_prompts(stage, screen)
