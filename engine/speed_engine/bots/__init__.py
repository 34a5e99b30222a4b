"""Bots: a view of the table in, a scheduled press out."""

LEVELS = ("easy", "normal", "hard", "expert", "adaptive")
