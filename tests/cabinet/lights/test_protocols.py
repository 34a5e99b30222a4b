import json
from pathlib import Path

import pytest

from speed_cabinet.lights import protocols

VECTORS = json.loads((Path(__file__).parents[2] / "data/led-vectors.json").read_text())["vectors"]
WLED_COMMANDS = b"AIvlLoO{\xc9" + bytes(range(0xB0, 0xB8))


@pytest.mark.parametrize("protocol", ["adalight", "awa"])
@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_frames_match_the_vectors(vector, protocol):
    assert protocols.encode(protocol, bytes.fromhex(vector["rgb"])).hex() == vector[protocol]


def test_the_hello_means_nothing_to_wled_or_to_a_prompt():
    assert not set(protocols.HELLO) & set(WLED_COMMANDS + b"\r\n")


def test_an_echo_of_the_hello_is_no_reply():
    assert not protocols.HELLO_REPLY.search(b">>> " + protocols.HELLO + b"\r\n")
