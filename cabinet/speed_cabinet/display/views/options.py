"""The visitors' options are plain menus."""

from speed_cabinet.display.views.menu import FITS_PORTRAIT, draw

__all__ = ["FITS_PORTRAIT", "draw"]
