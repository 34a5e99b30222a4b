"""How to test your own cabinet's config without its hardware. Run it with pytest."""

from speed_sim import Cabinet

MY_CONFIG = """
[pins]
p1.card1 = "BOARD12"

[lights]
pixels = 30
"""

BOTH_CAN_PLAY = """
piles = ["7H", "QC"]
p1.cards = ["8S", "2D", "KH", "", ""]
p2.cards = ["6S", "3H", "JD", "", ""]
"""


def test_the_first_switch_to_close_wins():
    with Cabinet(MY_CONFIG, scenario=BOTH_CAN_PLAY) as cabinet:
        cabinet.press("p1.card1", after=100, bounce=True)
        cabinet.press("p2.card1", after=102.4, bounce=True)
        cabinet.advance(400)

        assert cabinet.table["piles"] == ["8S 7H", "QC"]
        assert cabinet.events[-1]["by"] == 2.4
        assert "2.4 ms" in cabinet.text
        assert len(cabinet.strip) == 30


def test_any_button_starts_a_game(tmp_path):
    with Cabinet(MY_CONFIG) as cabinet:
        assert cabinet.screen == "attract"
        cabinet.press("p1.slap")
        cabinet.advance(9000)

        assert cabinet.screen == "table"
        cabinet.screenshot(tmp_path / "table.png")
