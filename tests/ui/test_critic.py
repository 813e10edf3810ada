import numpy as np
import pytest

from rlcore.charts.gradient_cost import CRITIC, GROUP, LAMBDAS, cost_table, gradient_table
from tests.ui.visits import verdict_of

TRUE_SQUARES = 9 * 0.068359**2


@pytest.mark.parametrize("seed", range(4))
def test_a_perfect_critic_misjudges_no_step_where_the_group_does(seed):
    verdict = verdict_of("critic", seed=seed)
    assert verdict.is_own_swing
    assert verdict.misjudged_by_critic == 0 < verdict.misjudged_by_group


def test_the_critics_error_is_the_reference_error():
    costs = cost_table(gradient_table(9, 0.5, 64, 8))
    errors = costs.loc[costs["method"] == CRITIC, "error"].to_numpy()[[LAMBDAS.index(lam) for lam in (0, 0.9, 1)]]
    assert errors**2 * TRUE_SQUARES == pytest.approx([0.00975, 0.00432, 0.00598], abs=1e-5)
    assert verdict_of("critic", tab="cost").best_lam == 0.9


def test_a_batch_of_groups_is_as_noisy_as_simulated():
    rights = np.random.default_rng(0).integers(2, size=(200_000, 2, 2, 3))  # batches, groups, walks, steps
    rewards = (rights.sum(axis=-1, keepdims=True) > 1).astype(float)
    estimates = ((rights - 0.5) * (rewards - rewards[:, :, ::-1])).mean(axis=(1, 2)) / 0.125
    table = gradient_table(3, 1.0, 4, 2)
    assert table.loc[table["method"] == GROUP, "noise"].tolist() == pytest.approx(estimates.std(axis=0), rel=0.01)
