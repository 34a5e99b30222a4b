"""The LED strip: shows paint a picture, the output stage makes it safe, the sender delivers it."""

from speed_cabinet.lights.lights import Lights
from speed_cabinet.lights.shows import StripTest

__all__ = ["Lights", "StripTest"]
