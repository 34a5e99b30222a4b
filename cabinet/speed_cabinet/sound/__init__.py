"""Sound: the listener picks notes, the voices say how they sound, and the speaker plays them."""

from speed_cabinet.sound.sound import Sound

__all__ = ["Sound"]
