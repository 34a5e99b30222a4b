"""An operator at a virtual cabinet, who has nothing but its buttons."""

from speed_cabinet.config import load
from speed_cabinet.home import Home
from speed_engine import MS, SECOND
from speed_sim.clock import VirtualClock
from speed_sim.encoders import VirtualUsb
from speed_sim.rig import Rig


class Operator:
    def __init__(self, folder, config=None, *, sockets=(), normally_closed=(), **options):
        self.home = Home.at(folder)
        if config is not None:
            self.home.config.write_text(config)
        clock = VirtualClock()
        usb = VirtualUsb(clock)
        self.boards = [usb.add(socket) for socket in sockets]
        backends = [usb.backend(hear_unbound=options.get("kiosk", False))]
        settings = load(self.home.config)
        self.rig = Rig(settings, home=self.home, clock=clock, backends=backends, fps=20, **options)
        self.session = self.rig.session
        if normally_closed:
            self.rig.switches.normally_closed = set(normally_closed)
            self.session.panel.rewire(settings.panel)  # as if they had been so at power-on
        self.on_usb = {}  # control: (board, key)
        self.wait(0.1)

    @property
    def screen(self):
        return self.rig.screen

    @property
    def showing(self):
        return type(self.screen).__name__

    @property
    def notices(self):
        return self.rig.app.scene(self.rig.clock.now).notices

    def wait(self, seconds):
        self.rig.run_for(round(seconds * SECOND))

    def set(self, control, pressed, after=0):
        at = self.rig.clock.now + after
        if control in self.on_usb:
            board, key = self.on_usb[control]
            board.set(key, at, pressed)
        else:
            self.rig.switches.set(self.rig.pin(control), at, pressed)

    def hold(self, seconds, *controls):
        for control in controls:
            self.set(control, True)
            self.set(control, False, round(seconds * SECOND))
        self.wait(seconds + 0.45)

    def tap(self, *controls):
        for control in controls:
            self.hold(0.06, control)

    def chatter(self, control, seconds):
        for start in range(0, round(seconds * SECOND), 45 * MS):
            self.set(control, True, start)
            self.set(control, False, start + 12 * MS)

    def point_at(self, label):
        labels = [row.label for row in self.screen.rows()]
        for _ in range((labels.index(label) - self.screen.cursor) % len(labels)):
            self.tap("p1.card2")

    def choose(self, *labels):
        """Press card 4 on each of these rows in turn, opening the service menu if need be."""
        if self.showing == "Attract":
            self.tap("service")
        for label in labels:
            self.point_at(label)
            self.tap("p1.card4")

    def saved(self):
        self.wait(2)
        return load(self.home.config)
