import itertools
import math

import numpy as np
import pytest

from rlcore.exact.credit import credit_moments, group_moments
from rlcore.experiments.credit import episode_credit


def chance_of_winning(steps, p):
    """[t, k]: from the binomial distribution of the steps that are left."""
    table = np.zeros((steps + 1, steps + 2))
    for t in range(steps + 1):
        left = steps - t
        tails = np.cumsum([math.comb(left, k) * p**k * (1 - p) ** (left - k) for k in range(left, -1, -1)])[::-1]
        table[t] = np.append(tails, 0)[np.clip(steps // 2 + 1 - np.arange(steps + 2), 0, left + 1)]
    return table


def advantages(walks, p, insight, lam):
    """(walks, steps): GAE as its paper gives it, a fading sum of TD errors."""
    steps = walks.shape[1]
    chances = chance_of_winning(steps, p)[np.arange(steps + 1), np.pad(walks.cumsum(axis=1), [(0, 0), (1, 0)])]
    values = insight * chances + (1 - insight) * chances[:, :1]
    values[:, -1] = walks.sum(axis=1) > steps / 2
    sums = np.diff(values)
    for t in reversed(range(steps - 1)):
        sums[:, t] += lam * sums[:, t + 1]
    return sums


def all_walks(steps, p):
    walks = np.array(list(itertools.product([0, 1], repeat=steps)))
    return walks, np.where(walks, p, 1 - p).prod(axis=1)


def assert_moments(moments, estimates, chances):
    mean = chances @ estimates
    assert moments.mean == pytest.approx(mean, abs=1e-13)
    assert moments.variance == pytest.approx(chances @ (estimates - mean) ** 2, abs=1e-13)


@pytest.mark.parametrize("steps", [1, 3, 9])
@pytest.mark.parametrize("p", [0, 0.2, 0.5, 0.65, 1])
def test_moments_are_those_of_all_short_walks(steps, p):
    walks, chances = all_walks(steps, p)
    for insight, lam in itertools.product([0, 0.3, 1], [0, 0.8, 1]):
        moments = credit_moments(steps, p, insight, lam)
        assert_moments(moments, (walks - p) * advantages(walks, p, insight, lam), chances)
        assert moments.truth == pytest.approx((chances * (walks.sum(axis=1) > steps / 2)) @ (walks - p), abs=1e-13)


@pytest.mark.parametrize("group", [1, 2, 4])
@pytest.mark.parametrize("p", [0.3, 0.5, 0.8])
def test_a_group_has_the_moments_of_all_its_episodes_together(group, p):
    walks, chances = all_walks(3 * group, p)
    rewards = walks.reshape(-1, group, 3).sum(axis=2) > 1
    baseline = rewards[:, 1:].mean(axis=1) if group > 1 else 0.0
    assert_moments(group_moments(3, p, group), (walks[:, :3] - p) * (rewards[:, 0] - baseline)[:, None], chances)


@pytest.mark.parametrize(("steps", "p", "insight", "lam"), [(101, 0.55, 0.5, 0.95), (1001, 0.49, 0.7, 0.99)])
def test_moments_of_long_walks_match_simulation(steps, p, insight, lam):
    walks = (np.random.default_rng(0).random((4000, steps)) < p).astype(int)
    estimates, moments = (walks - p) * advantages(walks, p, insight, lam), credit_moments(steps, p, insight, lam)
    for part in np.array_split(np.arange(steps), 4):
        for samples, exact in ((estimates, moments.mean), ((estimates - moments.mean) ** 2, moments.variance)):
            sums = samples[:, part].sum(axis=1)
            assert sums.mean() == pytest.approx(exact[part].sum(), abs=4 * sums.std() / len(sums) ** 0.5)


@pytest.mark.parametrize(
    ("moments", "variance", "squared_bias"),
    [
        (group_moments(group=1), 1.082943, 0),
        (group_moments(group=8), 0.600800, 0),
        (credit_moments(insight=0, lam=1), 0.520443, 0),
        (credit_moments(insight=1, lam=1), 0.336456, 0),
        (credit_moments(), 0.020443, 0),
        (credit_moments(insight=0.5, lam=0.8), 0.105217, 0.003586),
        (credit_moments(insight=0, lam=0), 0.057827, 0.037384),
    ],
)
def test_nine_steps(moments, variance, squared_bias):
    assert moments.to_frame()["true_gradient"].tolist() == pytest.approx([0.068359] * 9, abs=1e-6)
    assert (moments.variance.sum(), (moments.bias**2).sum()) == pytest.approx((variance, squared_bias), abs=1e-6)


def test_a_walk_that_nearly_always_wins_keeps_its_tiny_gradient():
    assert credit_moments(1001, 0.7).truth == pytest.approx(math.comb(1000, 500) * 0.21**250 * 0.21**251, 1e-9, 0)


@pytest.mark.parametrize(("steps", "cause"), [(8, "odd number"), (1003, "1 to 1,001"), (0, "1 to 1,001")])
def test_an_even_or_larger_number_of_steps_is_refused(steps, cause):
    for moments in (credit_moments, group_moments):
        with pytest.raises(ValueError, match=cause):
            moments(steps)


def test_the_credit_in_one_episode():
    seeing, blind = episode_credit([1, 0, 0]), episode_credit([True, False, False], insight=0, lam=0.5)
    assert seeing["value"].tolist() == blind["chance"].tolist() == [0.5, 0.75, 0.5]
    assert seeing["advantage"].tolist() == [0.25, -0.25, -0.5]
    assert blind["advantage"].tolist() == [-0.125, -0.25, -0.5]
    assert blind["group_advantage"].tolist() == [-0.5] * 3
    walk = (np.random.default_rng(1).random((1, 201)) < 0.52).astype(int)
    credit = episode_credit(walk[0], 0.52, 0.6, 0.9)
    assert credit["advantage"].to_numpy() == pytest.approx(advantages(walk, 0.52, 0.6, 0.9)[0], abs=1e-12)
    with pytest.raises(ValueError, match="each of rights must be one of 0, 1"):
        episode_credit([1, -1, 1])
