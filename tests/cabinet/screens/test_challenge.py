import pytest

from support.readable import LAYOUTS, assert_readable
from support.visitor import Visitor


def challenged(visitor=None):
    visitor = (visitor or Visitor()).sit_down("p1").press("p2.start", then=700)
    assert visitor.on == "Challenge"
    return visitor


def test_accepting_deals_a_match_between_the_two():
    visitor = challenged().press("p1.start").wait_for("Table")
    assert visitor.screen.feed.bots == (None, None)
    assert visitor.session.store.audits.matches == 0


def test_the_challenger_cannot_answer():
    assert challenged().press("p2.start", "p2.slap").on == "Challenge"


def test_a_press_meant_for_the_table_is_no_answer():
    visitor = Visitor().sit_down("p1").press("p2.start", "p1.slap", then=200)
    assert visitor.on == "Challenge"


@pytest.mark.parametrize("answer", [["p1.slap"], []], ids=["declined", "ignored"])
def test_otherwise_the_same_match_goes_on_and_is_not_interrupted_again(answer):
    visitor = challenged()
    match = visitor.screen.feed
    visitor.press(*answer).wait_for("Table", 10_000)
    assert visitor.screen.feed is match
    assert visitor.press("p2.start").on == "Table"


def test_a_paid_match_is_not_given_up_until_the_next_is_paid_for():
    visitor = challenged(Visitor("operator.coins = true").press("coin"))
    assert visitor.press("p1.start").on == "Challenge"
    visitor.wait(6000).press("coin").wait(6000).press("p1.start").wait_for("Table")
    assert visitor.screen.feed.bots == (None, None)
    assert visitor.session.store.credits == 0


def test_a_window_that_loses_focus_during_a_challenge_stays_paused():
    visitor = Visitor().sit_down("p1").press("p2.start").lose_focus()
    assert visitor.wait(20_000).on == "Pause"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_table_invites_a_challenger_until_one_is_turned_down(layout):
    visitor = Visitor(display=LAYOUTS[layout]).sit_down("p1")
    assert "TO CHALLENGE" in visitor.text
    assert_readable(visitor.look())
    visitor.press("p2.start", then=700).press("p1.slap").wait_for("Table")
    assert "TO CHALLENGE" not in visitor.text
