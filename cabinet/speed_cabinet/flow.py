"""The timeline that the watermark drives: it holds the current screen, and minds the controls
that mean the same on every screen."""

from collections.abc import Sequence

from speed_cabinet.input.controls import CLOSE, COIN, Signal
from speed_cabinet.scene import Cue
from speed_cabinet.screens.screen import Screen
from speed_cabinet.session import Session


class Flow:
    def __init__(self, session: Session, screen: Screen) -> None:
        self.session = session
        self.screen = screen
        self.on_desktop = not session.panel.connected  # where the latest press came from

    def next_due(self) -> int | None:
        return self.screen.next_due()

    def handle(self, at: int, signals: Sequence[Signal]) -> None:
        for signal in signals:
            if signal.down:
                self._note(signal)
        self.screen = self.screen.handle(at, signals)

    def _note(self, press: Signal) -> None:
        session = self.session
        if press.seat is not None:
            self.on_desktop = not press.from_panel
        if press.from_panel and press.control:
            session.store.count_press(press.control)
        if press.control == COIN:
            session.store.add_credits(1)
            session.cue(Cue.COIN)
        elif press.control == CLOSE and not session.kiosk:
            session.running = False
