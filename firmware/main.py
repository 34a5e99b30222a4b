"""Speed Cabinet's strip controller: Adalight and AWA frames in over USB, WS2812 pixels out.

For a Raspberry Pi Pico with MicroPython. `speed-cabinet flash` copies it to the board.
To reach the REPL, stop the sender, wait two seconds, then press Enter and Ctrl-C.
"""

import sys
import time

import machine
import micropython
from micropython import const

VERSION = const(1)
DATA_PIN = const(2)  # GP2, pin 4 of the board
MAX_PIXELS = const(1024)

WS2812_NS = (400, 850, 800, 450)  # high and low time of a 0 bit, then of a 1 bit
LATCH_US = const(300)
TICK_MS = const(250)
QUIET_TICKS = const(6)

# A header is six bytes. They are kept as two numbers of three, which need no heap.
ADALIGHT = const(0x416461)  # "Ada"
AWA = const(0x417761)  # "Awa"
HELLO_START = const(0x537065)  # "Spe"
HELLO_END = const(0x65643F)  # "ed?"
ENTER = const(13)
CTRL_C = const(3)


@micropython.viper
def sums_match(frame, size: int) -> bool:
    """Whether the three bytes after the pixels are their AWA sums."""
    data = ptr8(frame)  # noqa: F821
    plain = 0
    running = 0
    mixed = 0
    for index in range(size):
        plain += data[index]
        if plain >= 255:
            plain -= 255
        running += plain
        if running >= 255:
            running -= 255
        mixed += data[index] ^ (index & 255)
        if mixed >= 255:
            mixed -= 255
    if mixed == 0x41:
        mixed = 0xAA
    return data[size] == plain and data[size + 1] == running and data[size + 2] == mixed


@micropython.viper
def rgb_to_grb(frame, size: int):
    data = ptr8(frame)  # noqa: F821
    for index in range(0, size, 3):
        red = data[index]
        data[index] = data[index + 1]
        data[index + 1] = red


class Strip:
    def __init__(self):
        self.pin = machine.Pin(DATA_PIN, machine.Pin.OUT, value=0)
        self.dark = memoryview(bytes(3 * MAX_PIXELS))
        self.lit = len(self.dark)  # bytes' worth of pixels that may be on; unknown at power-up

    def show(self, grb):
        if len(grb) < self.lit:
            self.blank()
        self.write(grb)
        self.lit = len(grb)

    def blank(self):
        if self.lit:
            self.write(self.dark[: self.lit])
            self.lit = 0

    def write(self, grb):
        machine.bitstream(self.pin, 0, WS2812_NS, grb)
        time.sleep_us(LATCH_US)


class Receiver:
    def __init__(self, host, strip):
        self.host = host
        self.strip = strip
        self.frame = memoryview(bytearray(3 * MAX_PIXELS + 3))
        self.silent_ticks = QUIET_TICKS

    def tick(self, _timer):
        """Reads block, so it is a timer that notices silence."""
        if self.silent_ticks < QUIET_TICKS:
            self.silent_ticks += 1
        else:
            self.strip.blank()

    def run(self):
        """Look for a header in the last six bytes, until the host asks for the REPL."""
        byte = bytearray(1)
        older = newer = 0
        knocked = False
        while self.host.readinto(byte):
            if knocked and byte[0] == CTRL_C:
                return
            knocked = byte[0] == ENTER and self.silent_ticks >= QUIET_TICKS
            self.silent_ticks = 0
            older = (older & 0xFFFF) << 8 | newer >> 16
            newer = (newer & 0xFFFF) << 8 | byte[0]
            if older == HELLO_START and newer == HELLO_END:
                print("Speed Cabinet lights", VERSION)
            elif older in (ADALIGHT, AWA):
                pixels = (newer >> 8) + 1
                if (newer >> 16 ^ newer >> 8 ^ newer) & 255 == 0x55 and pixels <= MAX_PIXELS:
                    self.receive(3 * pixels, older == AWA)
                    older = newer = 0

    def receive(self, size, has_sums):
        expected = size + 3 if has_sums else size
        whole = self.host.readinto(self.frame, expected) == expected
        torn = self.silent_ticks >= QUIET_TICKS  # cut off, and finished by whatever came next
        self.silent_ticks = 0
        if whole and not torn and (not has_sums or sums_match(self.frame, size)):
            rgb_to_grb(self.frame, size)
            self.strip.show(self.frame[:size])


def main():
    micropython.kbd_intr(-1)  # or a pixel value of 3 is Ctrl-C
    strip = Strip()
    strip.blank()
    receiver = Receiver(sys.stdin.buffer, strip)
    timer = machine.Timer(period=TICK_MS, callback=receiver.tick)
    try:
        receiver.run()
    finally:
        timer.deinit()
        strip.blank()
        micropython.kbd_intr(CTRL_C)


if __name__ == "__main__":
    main()
