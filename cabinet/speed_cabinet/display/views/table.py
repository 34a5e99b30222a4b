"""A match in play."""

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.table import draw_table
from speed_cabinet.scene import Scene
from speed_cabinet.screens.table import Table

WHOLE_SCREEN = True
SHOWS_NOTICES = False  # nothing may move the cards in the middle of a game


def draw(stage: Stage, screen: Table, scene: Scene) -> None:
    draw_table(stage, screen.feed, scene, cursor=screen.cursor)
