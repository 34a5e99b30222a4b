"""Restart and shut down."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from speed_cabinet.screens.menu import Row
from speed_cabinet.screens.screen import Prompt
from speed_cabinet.screens.service import Page, Report
from speed_cabinet.screens.service.confirm import asking_row

log = logging.getLogger(__name__)

_ACTIONS = {
    "reboot": ("Restart", "Restarting", "The cabinet comes back by itself"),
    "poweroff": ("Shut down", "Shutting down", "Pull the plug once the screen has gone dark"),
}


def power_rows(page: Page) -> list[Row]:
    power = page.session.power
    return [
        asking_row(page, label, help, partial(Powering, page, power, action))
        for action, (label, _, help) in _ACTIONS.items()
        if power
    ]


class Powering(Report):
    """The system ends this process in the usual way, which saves the records."""

    def __init__(self, page: Page, power: Callable[[str], None], action: str, at: int) -> None:
        super().__init__(page.session, at, page.wake)
        _, self.title, self.detail = _ACTIONS[action]
        log.info("%s, from the service menu", self.title)
        self.session.saver.retry(at)
        self.session.saver.look(at)  # queued first, so that it is on the disk before the end
        self._asked = self.session.run(partial(power, action))

    @property
    def failure(self) -> str | None:
        error = self._asked.exception() if self._asked.done() else None
        return str(error) if error else None

    def prompts(self) -> Sequence[Prompt]:
        return super().prompts() if self.failure else ()
