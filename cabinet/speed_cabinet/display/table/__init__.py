"""The table: a match drawn from its feed alone, at any moment of match time."""

from .table import draw_table

__all__ = ["draw_table"]
