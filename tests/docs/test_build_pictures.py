"""People drill and wire by these pictures. If one fails, run `make pictures`."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from speed_cabinet.config.schema import DEFAULT_PANEL
from speed_cabinet.display.table.places import places_for
from speed_cabinet.ops.wiring_picture import header_picture

IMAGES = Path(__file__).parents[2] / "docs/images"
MM_PER_PIXEL = 698 / 1280


def test_the_guide_shows_the_default_pins():
    shown = (IMAGES / "wiring-header.svg").read_text("utf-8")
    assert shown == header_picture(DEFAULT_PANEL).to_bytes().decode()


def test_the_template_is_full_scale_with_a_card_button_under_each_slot():
    page = ElementTree.parse(IMAGES / "drilling-template.svg").getroot()
    assert [page.get("width"), page.get("height")] == [
        f"{size}mm" for size in page.get("viewBox").split()[2:]
    ]
    holes = [float(hole.get("cx")) for hole in page.findall(".//{*}circle[@r='15']")]
    slots = [side.slot(slot)[0] for side in places_for(False, False).sides for slot in range(5)]
    assert holes == pytest.approx([(x - 640) * MM_PER_PIXEL for x in slots], abs=0.01)
