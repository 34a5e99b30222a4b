"""A stand-in for the `lgpio` module, with its habits, so that gpiozero's real factory can run."""

import sys
from types import ModuleType, SimpleNamespace

from speed_cabinet.input import pi

PI_4 = ("Raspberry Pi 4 Model B Rev 1.4", 0xC03114)
PI_5 = ("Raspberry Pi 5 Model B Rev 1.0", 0xD04170)


class LgpioError(Exception):
    def __str__(self):
        return repr(self.args[0])


class FakeLgpio(ModuleType):
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, chips):
        super().__init__("lgpio")
        self.chips = chips  # number: label
        self.forbidden = set()
        self.busy = set()
        self.open_chips = []
        self.flags = {}
        self.levels = {}
        self.callbacks = {}
        self.debounced = set()
        self.thread_alive = True

    def gpiochip_open(self, chip):
        if chip not in self.chips or chip in self.forbidden:
            raise LgpioError("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.chips[handle]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        if gpio in self.busy:
            raise LgpioError("GPIO busy")
        self.flags[gpio] = flags

    def gpio_claim_output(self, handle, gpio):
        raise AssertionError("a switch's pin must never be driven")

    def gpio_claim_alert(self, handle, gpio, edges, flags=0):
        assert edges == self.BOTH_EDGES
        self.flags[gpio] = flags

    def gpio_free(self, handle, gpio):
        self.flags.pop(gpio, None)

    def gpio_get_mode(self, handle, gpio):
        return self.flags.get(gpio, 0)

    def gpio_read(self, handle, gpio):
        return self.levels.get(gpio, 1)

    def gpio_set_debounce_micros(self, handle, gpio, micros):
        if micros:
            self.debounced.add(gpio)

    def callback(self, handle, gpio, edges, function):
        self.callbacks[gpio] = function
        # Cancelling one can silence the others.
        return SimpleNamespace(cancel=self.callbacks.clear)

    def edge(self, gpio, level, at):
        """An edge from the kernel. One exception in a callback ends them all."""
        self.levels[gpio] = level
        if self.thread_alive and gpio in self.callbacks:
            try:
                self.callbacks[gpio](0, gpio, level, at)
            except Exception:
                self.thread_alive = False


def pretend_pi(monkeypatch, folder, board=PI_4, chips=None):
    """Make this machine look like a Pi to `speed_cabinet.input.pi` and to gpiozero."""
    from gpiozero.pins import local

    model, revision = board
    lgpio = FakeLgpio({0: "pinctrl-bcm2711"} if chips is None else chips)
    (folder / "model").write_text(model + "\0")
    for chip in lgpio.chips:
        (folder / f"gpiochip{chip}").touch()
    monkeypatch.setattr(pi, "MODEL_FILE", folder / "model")
    monkeypatch.setattr(pi, "DEVICES", folder)
    monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
    monkeypatch.setattr(local.LocalPiFactory, "pins", {})
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    sys.modules.pop("gpiozero.pins.lgpio", None)
    return lgpio
