import numpy as np
import pytest

from rlcore.ui.views.random_walk.race import MONTE_CARLO, TD
from tests.ui.visits import answer_of, charts, click, verdict_of, visit


def test_td_leads_at_first_while_monte_carlo_scatters_and_td_is_held_back():
    verdict = verdict_of("random_walk", episodes=200)
    assert verdict.leaders == [TD, MONTE_CARLO]
    assert (verdict.more_scattered, verdict.held_back) == (MONTE_CARLO, TD)


def test_at_a_tiny_step_it_is_monte_carlo_that_is_steady_and_held_back():
    verdict = verdict_of("random_walk", mc_alpha=0.01)
    assert (verdict.more_scattered, verdict.held_back) == (TD, MONTE_CARLO)


def test_methods_that_learn_alike_have_no_leader():
    verdict = verdict_of("random_walk", td="λ-return", lam=1.0, visits="every", mc_alpha=0.1)
    assert verdict == (
        [],
        False,
        [],
        None,
        None,
    )


def test_a_curve_stops_where_its_runs_diverge():
    answer = answer_of("random_walk", td="Accumulating TD(λ)", lam=1.0, td_alpha=0.9)
    assert answer.verdict.diverged == [TD]
    assert answer.pictures[-1].tables[0].result["error"].max() < 10


@pytest.mark.parametrize("seed", range(3))
def test_batch_td_ends_ahead_as_in_figure_6_2(seed):
    assert verdict_of("random_walk", tab="batch", seed=seed).leaders[-1] == TD


def test_the_dots_are_runs_of_the_race():
    answer = answer_of("random_walk", runs=20)
    dots, walk, *_ = (table.result for table in answer.pictures[TD].tables)
    errors = answer.pictures[-1].tables[0].result
    last = dots.filter(like="frame_").iloc[:, -1].to_numpy().reshape(20, 5)
    assert np.sqrt(((last - walk["truth"].dropna().to_numpy()) ** 2).mean(axis=1)).mean() == pytest.approx(
        errors["error"].iloc[-1]
    )


def test_new_sample_changes_the_numbers():
    app = visit("random_walk")
    before = charts(app)[0][0]
    assert not charts(click(app, "New sample"))[0][0].equals(before)


@pytest.mark.parametrize(
    ("power", "monte_carlo", "td"), [(0.5, 0.054, 0.012), (0.7, 0.028, 0.041), (1.0, 0.014, 0.159)]
)
def test_shrinking_steps_end_at_the_reference_errors(power, monte_carlo, td):
    verdict = verdict_of("random_walk", tab="steps", small=0.1, large=1.0, power=power, states=19, episodes=1000)
    assert [each.large for each in verdict] == pytest.approx([monte_carlo, td], rel=0.2)
    assert [each.small for each in verdict] == pytest.approx([0.092, 0.037], rel=0.2)


def test_an_estimate_moves_its_step_of_the_way_to_each_drawn_target():
    table = answer_of("random_walk", tab="steps").pictures[1].tables[0].result
    rows = table[table["method"] == "Monte Carlo"]
    before, after, targets = rows["estimate"].to_numpy()[:-1], rows["estimate"].to_numpy()[1:], rows["target"][1:]
    assert targets.notna().sum() > 30
    assert after == pytest.approx(before + 0.3 * np.nan_to_num(targets - before))
