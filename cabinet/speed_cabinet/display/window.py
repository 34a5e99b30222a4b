"""The real window. SDL scales the canvas to it, and letterboxes, on the GPU."""

import logging
import os
import warnings

import pygame

from speed_cabinet.config.schema import DisplayConfig
from speed_cabinet.errors import UserError

from .card_art import back
from .sheet import LANDSCAPE, PORTRAIT
from .sprites import centred, clear
from .theme import CYAN

log = logging.getLogger(__name__)

TITLE = "Speed Cabinet"
_SDL_SETTINGS = {
    "SDL_RENDER_SCALE_QUALITY": "linear",
    "SDL_HINT_RENDER_SCALE_QUALITY": "1",  # or pygame scales a window by whole numbers only
    "SDL_VIDEO_DOUBLE_BUFFER": "1",  # a frame less of lag under KMSDRM
}
_ADVICE = {
    "kmsdrm not available": "check that a screen is plugged in and on, that no desktop or other "
    "program owns it, that this user is in the video group, and that libgbm1 is installed",
    "egl": "install Mesa: sudo apt install libegl1 libgles2 libgl1-mesa-dri",
}
_USUAL_ADVICE = "run it from a desktop or from the Pi's own console, with a screen plugged in"


class Window:
    def __init__(self, config: DisplayConfig, *, fullscreen: bool) -> None:
        for name, value in _SDL_SETTINGS.items():
            os.environ.setdefault(name, value)
        try:
            pygame.display.init()
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise pygame.error("no screen was found")
            pygame.display.set_caption(TITLE)
            pygame.display.set_icon(centred(clear(64, 64), back(44, CYAN).surface))
            self.open(fullscreen=fullscreen)
        except pygame.error as error:
            pygame.display.quit()
            cause = str(error)
            advice = next((tip for sign, tip in _ADVICE.items() if sign in cause.lower()), None)
            raise UserError(
                f"cannot open the screen ({cause}): {advice or _USUAL_ADVICE}"
            ) from None
        log.info("screen opened with %s, turned %d°", pygame.display.get_driver(), config.rotate)

    def open(self, *, fullscreen: bool) -> None:
        """Set the mode, which gives a new `surface`."""
        width, height = pygame.display.get_desktop_sizes()[0]
        size = PORTRAIT if fullscreen and height > width else LANDSCAPE
        flags = pygame.SCALED | (pygame.FULLSCREEN if fullscreen else pygame.RESIZABLE)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "no fast renderer")
            try:
                self.surface = pygame.display.set_mode(size, flags, vsync=1)
            except pygame.error as error:
                log.warning("no vsync: %s", error)
                self.surface = pygame.display.set_mode(size, flags)
        self.fullscreen = fullscreen

    def present(self) -> None:
        pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()
