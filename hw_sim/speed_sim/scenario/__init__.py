"""Scenarios: a position, what the switches did, and what should follow."""
