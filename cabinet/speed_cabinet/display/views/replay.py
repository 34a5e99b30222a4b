"""A match watched again."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.table import draw_table
from speed_cabinet.display.views.parts import draw_prompts
from speed_cabinet.scene import Scene
from speed_cabinet.screens.replay import Replay


def draw(stage: Stage, screen: Replay, scene: Scene) -> None:
    with stage.inset((0, 0, 1280, 620)):
        draw_table(stage, screen.feed, scene, held=frozenset(), tappable=False)
    draw_prompts(stage, screen)
