"""The table: a match drawn from its feed alone, at any moment of match time."""

from speed_cabinet.display.table.table import draw_table

__all__ = ["draw_table"]
