"""Measurements, one module each, with a `measure()` that gives its figures."""
