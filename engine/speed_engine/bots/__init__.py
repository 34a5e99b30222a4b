"""Bots: a view of the table in, a scheduled press out."""

from speed_engine.bots.bot import Bot
from speed_engine.bots.levels import LEVELS, TEST_PLAYERS

__all__ = ["LEVELS", "TEST_PLAYERS", "Bot"]
