import json
from pathlib import Path

import pytest

from speed_cabinet.config.schema import LightsConfig
from speed_cabinet.lights.protocols import encode
from speed_engine import MS
from speed_sim.strip import Decoder, VirtualStrip

VECTORS = json.loads((Path(__file__).parents[1] / "data/led-vectors.json").read_text())["vectors"]


@pytest.mark.parametrize("protocol", ["adalight", "awa"])
def test_decodes_every_vector_a_byte_at_a_time_after_garbage(protocol):
    decoder = Decoder()
    for count, vector in enumerate(VECTORS, start=1):
        for byte in b"\0AAdAda" + bytes.fromhex(vector[protocol]):
            decoder.feed(bytes([byte]))
        assert (decoder.frames, decoder.rgb.hex()) == (count, vector["rgb"])


def test_drops_an_awa_frame_with_wrong_sums():
    decoder = Decoder()
    decoder.feed(encode("awa", b"\1\2\3").replace(b"\2", b"\4"))
    assert (decoder.frames, decoder.pixels) == (0, [])


def test_a_frame_arrives_when_its_last_bit_does():
    now = 0
    strip = VirtualStrip(lambda: now)
    port = strip.connect(LightsConfig(baud=10_000)).result()  # a byte a millisecond
    now = 100 * MS
    port.write(encode("adalight", b"\1\2\3"))
    now = 109 * MS - 1
    assert (strip.pixels, port.backlog()) == ([], 1)
    now += 1
    assert (strip.pixels, port.backlog()) == ([(1, 2, 3)], 0)


def test_a_stalled_strip_takes_only_what_its_buffer_holds():
    strip = VirtualStrip(lambda: 0)
    strip.stall()
    port = strip.connect(LightsConfig()).result()
    assert [port.write(bytes(400)) for _ in range(3)] == [400, 112, 0]
