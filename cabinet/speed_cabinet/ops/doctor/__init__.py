"""`speed-cabinet doctor`: check each part, and say how to mend it. It changes nothing."""

from speed_cabinet.ops.doctor.command import add_arguments, run

__all__ = ["add_arguments", "run"]
