"""The cabinet: switches in; screen, sound, lights and records out."""

__version__ = "0.1.0"
