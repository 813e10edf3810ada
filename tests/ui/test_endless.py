import pytest

from tests.ui.visits import answer_of, verdict_of


def test_seven_walks_in_sixteen_end_within_five_steps_and_are_no_fair_sample():
    verdict = verdict_of("endless")
    assert verdict.ended == pytest.approx(7 / 16, abs=0.01)
    assert verdict.is_sample_unfair


@pytest.mark.parametrize("settings", [{"cap": 50}, {"mc_alpha": 0.01}, {"episodes": 3}])
def test_the_sample_is_blamed_only_where_it_is_the_cause(settings):
    assert not verdict_of("endless", **settings).is_sample_unfair


def test_mistaken_learners_gather_round_the_drawn_limit():
    answer = answer_of("endless", mistake=True, episodes=1000, td_alpha=0.02)
    dots, *_, limit = (table.result for table in answer.pictures[2].tables)
    assert limit["limit"].tolist() == pytest.approx([0.03646, 0.12760, 0.21875, 0.41927, 0.61979], abs=1e-5)
    last = dots.filter(like="frame_").iloc[:, -1].groupby(dots["state"]).mean()
    assert last.tolist() == pytest.approx(limit["limit"].tolist(), abs=0.03)


def test_monte_carlo_never_moves_on_a_walk_that_never_ends():
    verdict = verdict_of("endless", tab="never")
    assert verdict.monte_carlo == pytest.approx(0, abs=1e-9)
    assert verdict.td > 0.8


def test_the_drawn_walk_goes_back_to_the_middle_from_each_end():
    steps = answer_of("endless", tab="never").pictures[0].tables[0].result
    after_an_end = steps["place"][steps["pays"].shift(fill_value="") != ""]
    assert set(after_an_end) == {3}
