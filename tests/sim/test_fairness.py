"""Short runs of the two measurements that use only the virtual clock."""

from speed_sim.bench import fairness, latency


def test_the_cabinet_is_fair_on_edges_that_fool_the_usual_methods():
    result = fairness.measure(1000)
    assert result["cabinet"]["wrong_winners_percent"] <= 0.2
    assert result["cabinet"]["double_presses"] == result["cabinet"]["lost_presses"] == 0
    assert result["identical_at_20_and_144_fps"]
    assert result["wait_until_stable"]["wrong_winners_percent"] > 10
    assert result["poll_once_a_frame"]["wrong_winners_percent"] > 30


def test_a_clean_press_is_judged_within_5_virtual_ms():
    assert 1 < latency.measure(10)["judged_after_ms"]["max"] <= 5
