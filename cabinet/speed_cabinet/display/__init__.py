"""The picture. Views list cached sprites on a stage; the compositor repaints what has changed."""

from speed_cabinet.display.display import Display
from speed_cabinet.display.stage import Stage
from speed_cabinet.display.window import Window

__all__ = ["Display", "Stage", "Window"]
