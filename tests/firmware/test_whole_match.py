"""From the shows through the production sender and a pty to the real firmware."""

import pytest
from serial.tools import list_ports

from speed_cabinet.config.schema import Config, LightsConfig
from speed_cabinet.lights import Lights, protocols, serial_port
from speed_engine import Setup
from support.lit_match import scene, whole_match
from support.pico import running_pico, usb_device, wait_for


@pytest.mark.parametrize(("protocol", "pixels"), [("adalight", 60), ("awa", 300)])
def test_a_whole_match_lights_the_strip_pixel_for_pixel(tmp_path, monkeypatch, protocol, pixels):
    sent = []
    encode = protocols.encode
    monkeypatch.setattr(
        protocols, "encode", lambda name, rgb: sent.append(rgb) or encode(name, rgb)
    )
    config = Config(lights=LightsConfig(protocol=protocol, pixels=pixels))
    with running_pico(tmp_path, timer_speed=0.001) as pico:
        monkeypatch.setattr(list_ports, "comports", lambda: [usb_device(pico.path)])
        opened = serial_port.connect(config.lights)
        opened.result()  # the match below runs faster than real time
        lights = Lights(lambda config: opened)
        lights.show(scene(0, config=config))
        for moment in whole_match(Setup(seed=1), config, pace_ms=400):
            lights.show(moment)
            wait_for(lambda: len(pico.notes) - 2 >= len(sent) - 2)  # keep it two frames behind
        assert lights.problem is None
        lights.close()
        wait_for(lambda: len(pico.notes) - 2 == len(sent))
        assert pico.shown == sent
    assert len(set(sent)) > 300
    assert sent[-1] == bytes(3 * pixels)
