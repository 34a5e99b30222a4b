"""The one config file: its schema, and reading and saving it."""

from speed_cabinet.config.reading import load, load_from
from speed_cabinet.config.saving import save
from speed_cabinet.config.schema import Config

__all__ = ["Config", "load", "load_from", "save"]
