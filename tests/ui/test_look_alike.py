from itertools import product

import pytest

from tests.ui.visits import answer_of, verdict_of


@pytest.mark.parametrize("lam", [0.0, 0.4, 1.0])
def test_where_each_method_settles_on_the_crossing_paths(lam):
    verdict = verdict_of("look_alike", dependence=1.0, lam=lam)
    assert [verdict.truth, *verdict.limits] == pytest.approx([0, 0, 0.75, 0.75 * (1 - lam)])


def test_the_books_examples_have_their_reference_errors():
    verdict = verdict_of("look_alike", "Examples 9.1 and 9.2")
    assert (verdict.best_error, verdict.td_error) == pytest.approx((0.05438, 0.11674), abs=1e-5)


@pytest.mark.parametrize("states", [75, 200, 1000])
def test_every_length_of_walk_is_within_the_limits(states):
    verdict = verdict_of("look_alike", tab="groups", states=states)
    assert verdict.td_error > verdict.best_error > 0


def test_td_that_diverges_is_not_said_to_arrive():
    verdict = verdict_of("look_alike", tab="groups", group_lam=1.0, group_alpha=0.1)
    assert verdict.td_diverged
    assert not verdict.td_has_arrived


@pytest.mark.parametrize(("bootstraps", "shared", "off_policy"), list(product((True, False), repeat=3)))
def test_only_the_whole_triad_blows_up(bootstraps, shared, off_policy):
    verdict = verdict_of("look_alike", tab="triad", bootstraps=bootstraps, shared=shared, off_policy=off_policy)
    assert verdict.grows == (is_whole := bootstraps and shared and off_policy)
    assert verdict.last_value == pytest.approx(34.1628 if is_whole else 0, abs=0.01)


def test_the_drawn_episode_multiplies_the_weight_as_derived():
    pulls = answer_of("look_alike", tab="triad").numbers[0].result
    assert pulls["after"].tolist() == pytest.approx([1.02, 1.02, 1.02 * (1 - 4 * 0.02 * 0.1)])
