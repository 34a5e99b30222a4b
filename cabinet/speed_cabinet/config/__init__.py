"""The one config file: its schema, and reading and saving it."""

from speed_cabinet.config.reading import load
from speed_cabinet.config.saving import save
from speed_cabinet.config.schema import Config

__all__ = ["Config", "load", "save"]
