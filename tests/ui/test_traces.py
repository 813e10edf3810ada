import numpy as np
import pytest

import rlcore as rl
from rlcore.tables.traces import BACKWARD, FORWARD, ONLINE, running_changes, whole_percents
from tests.ui.visits import answer_of, said, unmarked

PAGE, TWO_VIEWS = "traces", "Forward and backward"


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "the mean n is 4. If the episode never ended, it would be 1/(1 − λ) = 5."),
        ("Which return is left at λ = 0?", "TD(0)'s target, 0.487, gets 100%"),
        ("Which return is left at λ = 1?", "the full return, 1, gets 100%"),
        ("How high can a trace pile up?", "its accumulating trace piles up to"),
        ("When do forward and backward views differ?", "the forward view's differ by up to"),
        ("When do forward and backward views differ?", "final changes are the same"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said(PAGE, preset)


def test_the_weights_that_are_written_add_up_to_100_but_for_the_tiny_ones():
    for lam in np.linspace(0, 1, 21):
        for steps in range(1, 40):
            weights = np.append((1 - lam) * lam ** np.arange(steps - 1), lam ** (steps - 1))
            percents = whole_percents(weights)
            assert percents.sum() == pytest.approx(100 * (1 - weights[weights < 0.005].sum()), abs=0.5001)
            assert not percents[weights < 0.005].any()
            assert np.abs(percents - 100 * weights).max() < 1


@pytest.mark.parametrize(("lam", "alpha"), [(0.0, 0.3), (0.8, 0.5), (1.0, 1.0)])
def test_the_rows_and_the_columns_end_at_what_the_methods_do(lam, alpha):
    scene = rl.sampled_scene(rl.RandomWalk(7, gamma=0.9, reward_noise=0.2), steps=15)
    changes = running_changes(scene, lam, alpha).query("frame == frame.max()")
    ends = changes.pivot_table("end", "state", "method")[[FORWARD, BACKWARD, ONLINE]]
    views = rl.forward_backward(scene, lam, alpha).set_index("state").loc[ends.index]
    np.testing.assert_allclose(ends, views[["forward", "backward", "online"]], atol=1e-12)


def test_a_larger_step_and_more_revisits_part_the_views_further():
    usual, parted = (
        answer_of(PAGE, preset, tab=TWO_VIEWS).numbers[0].result.eval("abs(online - forward)").max()
        for preset in (None, "When do forward and backward views differ?")
    )
    assert parted > 2 * usual


def test_online_changes_that_run_away_get_a_chart_of_their_own():
    assert len(answer_of(PAGE, tab=TWO_VIEWS).pictures) == 2
    assert len(answer_of(PAGE, tab=TWO_VIEWS, lam=1.0, alpha=1.0, steps=60).pictures) == 3


def test_td_one_overshoots_where_monte_carlo_cannot():
    assert "throws C out to 1.28" in said(PAGE, tab="TD(1)")
    moves = answer_of(PAGE, tab="TD(1)", alpha=1.0, steps=30, noise=0.5).numbers[0].result
    beyond = moves.query("not saved_up").groupby("method")["beyond"].max()
    assert beyond["Every-visit Monte Carlo"] < 1e-12 < 1 < beyond["TD(1)"]


def test_at_a_small_step_td_one_follows_monte_carlo():
    views = answer_of(PAGE, "Does a small α make TD(1) Monte Carlo?").numbers[1].result
    np.testing.assert_allclose(views["online"], views["monte_carlo"], rtol=0.06)


def test_saved_up_td_one_is_monte_carlo():
    moves = answer_of(PAGE, tab="TD(1)").numbers[0].result.query("saved_up").set_index(["method", "state"])
    by_hand = moves["start"] + 0.5 * moves["visits"] * (1 - moves["start"])  # every return is 1
    np.testing.assert_allclose(moves["end"], by_hand)


@pytest.mark.parametrize(("alpha", "share"), [(0.05, "0%"), (0.5, "20%")])
def test_divergence_is_reported_at_the_chosen_step_size(alpha, share):
    fold = answer_of(PAGE, tab="TD(1)", alpha=alpha).folds[0].answer()
    assert f"At α = {alpha}, TD(1) does so in {share} of runs" in unmarked(fold.cause)
    assert fold.numbers[0].result.query("is_chosen")["alpha"].tolist() == [alpha, alpha]


def test_the_last_step_has_one_return():
    assert "only one return" in said(PAGE, step=6)
