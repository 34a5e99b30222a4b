"""The picture. Views list cached sprites on a stage; the compositor repaints what has changed."""

from .display import Display
from .stage import Stage
from .window import Window

__all__ = ["Display", "Stage", "Window"]
