"""The views of the service menu. A page with none of its own is a plain menu."""

from speed_cabinet.display.views.menu import FITS_PORTRAIT, draw

__all__ = ["FITS_PORTRAIT", "draw"]
