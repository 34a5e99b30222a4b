import pytest

from speed_sim import Cabinet

TABLE = """
piles = ["7H", "9C"]
reserves = ["2C 3C", "4D 5D"]
p1.cards = ["8S", "2D", "KH", "", ""]
p2.cards = ["6S", "3H", "KD", "", ""]
"""
STUCK = TABLE.replace("8S", "4S").replace("6S", "4H")


def tap(cabinet, *controls, then=300):
    for control in controls:
        cabinet.press(control)
        cabinet.advance(then)


@pytest.mark.parametrize(
    ("held", "pile"),
    [
        ({}, "left"),
        ({"p1.right": (0, 200)}, "right"),
        ({"p1.right": (100, 40)}, "right"),
        ({"p1.right": (100.001, 40)}, "left"),
        ({"p1.right": (0, 90.001)}, "right"),
        ({"p1.right": (0, 90)}, "left"),
        ({"p1.right": (0, 200), "p1.left": (0, 200)}, "left"),
        ({"p2.right": (0, 200)}, "left"),
    ],
)
def test_a_pile_button_aims_from_its_stamp_until_it_has_been_open_for_10_ms(held, pile):
    with Cabinet(scenario=TABLE) as cabinet:
        for control, (after, hold) in held.items():
            cabinet.press(control, after=after, hold=hold)
        cabinet.press("p1.card1", after=100)
        cabinet.advance(300)
        assert cabinet.events[0]["pile"] == pile


def test_a_pile_button_held_since_a_lockout_aims():
    with Cabinet(scenario=TABLE) as cabinet:
        tap(cabinet, "p1.card2")
        cabinet.press("p1.right", hold=2000)
        cabinet.press("p1.card1", after=1000)
        cabinet.advance(1100)
        assert cabinet.events[-1]["pile"] == "right"


def test_match_time_excludes_a_pause():
    with Cabinet(scenario=STUCK, fps=10) as cabinet:
        cabinet.press("p1.start", after=1000)
        cabinet.advance(60_000)
        assert (cabinet.screen, cabinet.events) == ("pause", [])
        tap(cabinet, "p1.start", then=1800 + 490)
        assert (cabinet.screen, cabinet.events) == ("table", [])
        cabinet.advance(20)
        assert cabinet.events == [{"type": "flipped", "at": 1500, "cards": ["2C", "4D"]}]


def test_the_bots_seat_cannot_be_played_from_the_panel():
    with Cabinet(scenario=TABLE + 'p2.bot = "easy"') as cabinet:
        tap(cabinet, "p2.card2", then=100)
        assert cabinet.events == []


@pytest.mark.parametrize("seed", range(3))
def test_the_cabinet_moves_on_after_a_match_with_bots(seed):
    with Cabinet(scenario=f'seed = {seed}\np1.bot = "expert"\np2.bot = "hard"', fps=2) as cabinet:
        while cabinet.screen == "table":
            cabinet.advance(1000)
        assert cabinet.screen == "result"


@pytest.mark.parametrize(("kiosk", "screen"), [(True, "attract"), (False, "table")])
def test_only_a_kiosk_gives_up_on_a_deserted_game(kiosk, screen):
    with Cabinet(scenario=TABLE, kiosk=kiosk, fps=1) as cabinet:
        cabinet.advance(30_000)
        tap(cabinet, "p2.slap", then=59_900)
        assert cabinet.screen == "table"
        cabinet.advance(200)
        assert cabinet.screen == screen
