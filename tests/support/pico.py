"""The real firmware under real MicroPython, at the far end of a pty."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

FIRMWARE = Path(__file__).parents[2] / "firmware" / "main.py"


def wait_for(condition, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def usb_device(path, vid=0x2E8A, pid=0x0005):
    """An entry of pyserial's list of ports; by default, a Pico's."""
    return SimpleNamespace(device=path, vid=vid, pid=pid)


class Pico:
    def __init__(self, path, fd, files, log):
        self.path, self.files = path, files
        self._fd, self._log = fd, log
        self._partial = ""
        self._notes = []

    def send(self, data):
        while data:
            data = data[os.write(self._fd, data) :]

    @property
    def notes(self):
        """Everything that the hardware was told, each as a list of words."""
        *lines, self._partial = (self._partial + self._log.read()).split("\n")
        self._notes += [line.split() for line in lines]
        return self._notes

    @property
    def shown(self):
        """Each write to the strip since the blanking at power-up, as the RGB that one would see."""
        frames = [bytearray.fromhex(note[3]) for note in self.notes if note[0] == "strip"]
        for grb in frames:
            grb[0::3], grb[1::3] = grb[1::3], grb[0::3]
        return [bytes(frame) for frame in frames[1:]]


@contextmanager
def running_pico(folder, *, flashed=True, timer_speed=1.0):
    micropython = shutil.which("micropython")
    if micropython is None:
        pytest.skip("needs MicroPython's unix port on PATH (conda-forge: micropython)")
    tty = pytest.importorskip("tty")
    files, log = folder / "pico", folder / "pico.log"
    files.mkdir()
    log.touch()
    if flashed:
        shutil.copy(FIRMWARE, files)
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    command = [micropython, Path(__file__).with_name("pico_board.py"), log, str(timer_speed)]
    board = subprocess.Popen(command, cwd=files, stdin=board_end, stdout=board_end)
    try:
        with log.open() as notes:
            pico = Pico(os.ttyname(host_end), host_end, files, notes)
            wait_for(lambda: len(pico.notes) >= (2 if flashed else 1))
            yield pico
    finally:
        board.kill()
        board.wait()
        os.close(board_end)
        os.close(host_end)
