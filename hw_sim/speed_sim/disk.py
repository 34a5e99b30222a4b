"""A full disk, made by the kernel and without root."""

import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def full_disk(room_bytes: int = 0) -> Iterator[None]:
    """Meanwhile no file can be written past its first `room_bytes`, by any thread of this process.

    That includes a standard output that is redirected to a file. Pipes and terminals still work.
    """
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    # An import would not notice a short write, and leave half a .pyc file behind.
    no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        sys.dont_write_bytecode = no_bytecode
