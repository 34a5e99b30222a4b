"""Finding a Raspberry Pi and its header. The factory is built here, never left to gpiozero,
whose fallbacks would stamp edges in user space."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

MODEL_FILE = Path("/proc/device-tree/model")
DEVICES = Path("/dev")
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class GpioError(Exception):
    """Why GPIO cannot be opened, in words that say what to do."""


def pi_model() -> str | None:
    try:
        model = MODEL_FILE.read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def import_lgpio() -> Any:
    """Importing lgpio makes a pipe in the working directory, which may be read-only or a user's
    project. It is opened at once, so a folder that lasts only for the import will do."""
    previous = os.environ.get("LG_WD")
    try:
        with tempfile.TemporaryDirectory(prefix="lgpio-") as folder, chdir(folder):
            os.environ["LG_WD"] = folder
            import lgpio
    except ImportError:
        raise GpioError("lgpio is missing; run: sudo apt install python3-lgpio") from None
    finally:
        os.environ.pop("LG_WD", None)
        if previous is not None:
            os.environ["LG_WD"] = previous
    if not hasattr(lgpio, "gpiochip_open"):
        raise GpioError("this lgpio is an empty package; pip uninstall it, and use python3-lgpio")
    return lgpio


def find_header_chip(lgpio: Any) -> int:
    """By label, because a Pi 5's header has been chip 4, 0 and 15 under different kernels."""
    refused = None
    for chip in sorted(int(path.name[8:]) for path in DEVICES.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            refused = chip
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[3] in HEADER_CHIPS:
                return chip
        finally:
            lgpio.gpiochip_close(handle)
    if refused is not None:
        raise GpioError(f"no access to /dev/gpiochip{refused}; add this user to the gpio group")
    raise GpioError("no GPIO chip here belongs to a Pi's header")


def open_header() -> Any:
    lgpio = import_lgpio()
    chip = find_header_chip(lgpio)

    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # Skips LGPIOFactory's own, which in gpiozero 2.0.1 ignores the chip it is given.
            super(LGPIOFactory, self).__init__()
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    return HeaderFactory()
