"""Runs under MicroPython's unix port, and stands in for the Pico around main.py.

Usage: micropython pico_board.py LOG SPEED, in the folder that is the board's file system.
It supplies `machine`, writes what the hardware is told to LOG, runs its timer SPEED times as
fast, and offers as much of the raw REPL as mpremote needs.
"""

import _thread
import os
import sys
import time

import micropython

log = open(sys.argv[1], "a")  # noqa: PTH123, SIM115
speed = float(sys.argv[2])


def note(*words):
    log.write(" ".join(str(word) for word in words) + "\n")
    log.flush()


class Restart(BaseException):
    pass


class Machine:
    class Pin:
        OUT = 1

        def __init__(self, number, mode, *, value):
            self.number = number

    class Timer:
        def __init__(self, *, period, callback):
            self.running = True
            _thread.start_new_thread(self.run, (period, callback))

        def run(self, period_ms, callback):
            while time.sleep(period_ms / 1000 / speed) or self.running:
                callback(self)

        def deinit(self):
            self.running = False

    @staticmethod
    def bitstream(pin, encoding, timing, data):
        assert encoding == 0
        assert len(timing) == 4
        note("strip", pin.number, time.ticks_us(), bytes(data).hex())

    @staticmethod
    def reset():
        raise Restart


class Interpreter:
    """A pty has no interrupt character, so the request is only noted."""

    const = micropython.const

    @staticmethod
    def kbd_intr(character):
        note("kbd_intr", character)


def raw_repl():
    banner = "raw REPL; CTRL-B to exit\r\n>"
    names, code = {}, b""
    while byte := sys.stdin.buffer.read(1):
        if byte == b"\x01":
            print("R\x00" if code == b"\x05A" else banner, end="")
            code = b""
        elif byte == b"\x04" and code:
            print("OK", end="")
            try:
                exec(code, names)
                print("\x04", end="")
            except Exception as error:
                print("\x04", end="")
                sys.print_exception(error)
            print("\x04>", end="")
            code = b""
        elif byte == b"\x04":
            print("MPY: soft reboot\r\n" + banner, end="")
        else:
            code += byte


sys.modules["machine"] = Machine
sys.modules["micropython"] = Interpreter
while True:
    if "main.py" in os.listdir():  # noqa: PTH208
        with open("main.py") as source:  # noqa: PTH123
            exec(source.read(), {"__name__": "__main__"})
    note("repl")
    try:
        raw_repl()
        break
    except Restart:
        note("restart")
