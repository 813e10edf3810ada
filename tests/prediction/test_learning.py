import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from tests.prediction import textbook
from tests.prediction.textbook import ONLINE_METHODS, random_episodes

REVISITING = rl.Episode([2, 3, 2, 3, 4], [0, 0, 0, 0, 1])
EXAMPLE_6_4 = [rl.Episode([0, 1], [0, 0]), *[rl.Episode([1], [1])] * 6, rl.Episode([1], [0])]


@pytest.mark.parametrize("method", ONLINE_METHODS, ids=repr)
@pytest.mark.parametrize(("seed", "gamma"), [(0, 1.0), (1, 0.9), (2, 0.0)])
def test_each_method_is_the_textbook_algorithm(method, seed, gamma):
    episodes = random_episodes(seed, longest=22, cuts=True)
    assert_allclose(
        rl.learn(method, episodes, 4, gamma, 0.3), textbook.learn(method, episodes, 4, gamma, 0.3), atol=1e-11
    )


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("one", "other"),
    [
        *((rl.TDLambda(0, 0.4, trace), rl.NStepTD(1, 0.4)) for trace in ("accumulating", "replacing", "true-online")),
        (rl.LambdaReturn(0, 0.4), rl.NStepTD(1, 0.4)),
        (rl.LambdaReturn(1, 0.4), rl.MonteCarlo("every", 0.4)),
        (rl.NStepTD(700, 0.4), rl.MonteCarlo("every", 0.4)),
        (rl.TDLambda(1, 0.4, "true-online"), rl.MonteCarlo("every", 0.4)),
    ],
    ids=repr,
)
def test_identities_between_methods(one, other, seed):
    episodes, gamma = random_episodes(seed, longest=700), (1.0, 0.95)[seed % 2]
    assert_allclose(rl.learn(one, episodes, 4, gamma, 1.0), rl.learn(other, episodes, 4, gamma, 1.0), atol=1e-10)


@pytest.mark.parametrize(
    ("method", "episodes", "gamma", "initial", "state", "expected"),
    [
        (rl.MonteCarlo("first"), [rl.Episode([0, 1, 0], [0, 2, 3])], 1, 0, 0, 5),
        (rl.MonteCarlo("every"), [rl.Episode([0, 1, 0], [0, 2, 3])], 1, 0, 0, 4),
        (rl.MonteCarlo(), [rl.Episode([0, 1, 2, 3], [2, 0, 4, 1])], 0.5, 0, slice(4), [3.125, 2.25, 4.5, 1]),
        (rl.MonteCarlo(), [rl.Episode([0], [g]) for g in [-0.4] * 5 + [-1]], 1, 9, 0, -0.5),
        (rl.MonteCarlo(), [rl.Episode([0], [1])], 1, 0.5, 1, 0.5),  # unvisited
        (rl.MonteCarlo(), [rl.Episode([0], [1], cut_at=1)], 1, 0.5, 0, 0.5),  # nothing from a cut episode
        (rl.NStepTD(2, 1), [rl.Episode([0, 1, 2], [1, 2, 4])], 0.5, [0, 0, 8, 0, 0], 0, 4),
        (rl.NStepTD(1, 0.1), [rl.Episode([4], [1])], 1, 0.5, 4, 0.55),  # the terminal state is worth 0
        (rl.NStepTD(1, 1), [rl.Episode([0], [-1], cut_at=1)], 1, -10, 0, -11),
        (rl.TDLambda(1, 0.5), [rl.Episode([0], [0]), rl.Episode([1], [1])], 1, 0, 0, 0),  # traces are cleared
        (rl.TDLambda(1, 0.5), [REVISITING], 1, 0, 2, 1),
        (rl.MonteCarlo("every", 0.5), [REVISITING], 1, 0, 2, 0.75),
        (rl.TDLambda(0.8, 0.5), [REVISITING], 1, 0, 2, 0.5248),
        (rl.TDLambda(0.8, 0.5, "replacing"), [REVISITING], 1, 0, 2, 0.32),
        (rl.TDLambda(0.8, 0.5, "true-online"), [REVISITING], 1, 0, 2, 0.4224),
        (rl.BatchTD(), EXAMPLE_6_4, 1, 7, slice(3), [0.75, 0.75, 7]),
        (rl.BatchMonteCarlo(), EXAMPLE_6_4, 1, 7, slice(3), [0, 0.75, 7]),
    ],
)
def test_small_cases_worked_on_paper(method, episodes, gamma, initial, state, expected):
    assert_allclose(rl.learn(method, episodes, 5, gamma, initial)[state], expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_batch_td_leaves_no_summed_td_error(seed):
    episodes = random_episodes(seed, n_states=7, count=3, longest=6, cuts=True)
    values = rl.learn(rl.BatchTD(), episodes, 7, 0.9, initial=2.0)
    updates = rl.record(rl.NStepTD(1, 0), episodes, 7, 0.9, values).updates
    assert_allclose(updates.groupby("state")["error"].sum(), 0, atol=1e-12)
    assert_allclose(np.delete(values, updates["state"]), 2.0)


@pytest.mark.parametrize("episode", [rl.Episode([0, 1], [1, 1], cut_at=0), rl.Episode([1], [0], cut_at=1)])
def test_batch_td_refuses_cut_episodes_with_no_unique_solution(episode):
    with pytest.raises(ValueError, match="no unique solution"):
        rl.learn(rl.BatchTD(), [episode], 2)


@pytest.mark.parametrize("method", ONLINE_METHODS, ids=repr)
def test_the_record_adds_up_and_ends_where_learn_does(method):
    episodes = random_episodes(3, cuts=True)
    record = rl.record(method, episodes, 4, 0.9, 0.3)
    assert_array_equal(record.values[-1], rl.learn(method, episodes, 4, 0.9, 0.3))
    u, steps = record.updates, np.arange(len(record.updates))
    assert_allclose(u["old"], np.vstack([record.initial, record.values])[steps, u["state"]], atol=1e-12)
    assert_allclose(u["trace"], record.traces[steps, u["state"]] if isinstance(method, rl.TDLambda) else 1)
    assert_allclose(u["new"], u["old"] + u["step_size"] * u["error"] * u["trace"] + u["true_online_term"], atol=1e-12)

    later = rl.record(method, episodes, 4, 0.9, 0.3, since=3)
    assert_array_equal(later.initial, rl.learn(method, episodes[:3], 4, 0.9, 0.3))
    assert_array_equal(later.traces, record.traces[-len(episodes[3]) :])


@pytest.mark.parametrize(
    ("method", "times"),
    [(rl.NStepTD(1), [1, 2, 3, 4, 5]), (rl.NStepTD(3), [3, 4, 5, 5, 5]), (rl.MonteCarlo(), [5] * 5)],
)
def test_the_record_says_when_each_update_was_made(method, times):
    assert rl.record(method, [REVISITING], 5).updates["time"].tolist() == times


@pytest.fixture(scope="module")
def million_steps():
    rng = np.random.default_rng(0)
    return rl.Episode(rng.integers(5, size=10**6), rng.normal(size=10**6))


@pytest.mark.parametrize(
    "method",
    [
        rl.MonteCarlo("every", 0.5),
        rl.NStepTD(1000, 0.5),
        rl.LambdaReturn(0.1, 0.5),
        rl.TDLambda(0.9, 0.1, "true-online"),
    ],
    ids=repr,
)
def test_a_million_discounted_steps_stay_accurate(method, million_steps):
    # A constant step size forgets, so the last 3,000 steps alone must give the same values.
    tail = rl.Episode(million_steps.states[-3000:], million_steps.rewards[-3000:])
    assert_allclose(rl.learn(method, [million_steps], 5, 0.5), rl.learn(method, [tail], 5, 0.5), atol=1e-11)


def test_the_lambda_return_keeps_the_smallest_weights():
    chain = rl.Episode(range(300), [0] * 299 + [1])
    assert_allclose(rl.learn(rl.LambdaReturn(0.5, 1), [chain], 300)[0], 0.5**299, rtol=1e-9)


@pytest.mark.parametrize(
    "method", [rl.LambdaReturn(0.5, 0.3), rl.TDLambda(0.5, 0.3), rl.TDLambda(0.99, 0.01)], ids=repr
)
def test_long_episodes_over_many_states_lose_nothing_to_the_shortcuts(method):
    rng = np.random.default_rng(0)
    steps = 110 if isinstance(method, rl.LambdaReturn) else 700
    episodes = [rl.Episode(rng.integers(60, size=steps), rng.normal(size=steps), cut_at) for cut_at in (None, 3)]
    assert_allclose(rl.learn(method, episodes, 60, 1, 0.3), textbook.learn(method, episodes, 60, 1, 0.3), atol=1e-11)


def test_an_agent_learns_through_the_same_function():
    episode = rl.Episode(states=[0, 1], actions=[1, 0], rewards=[0, 2])
    q = rl.learn(rl.QLearning(alpha=0.5, gamma=0.9), [episode] * 2, n_states=2, n_actions=2)
    assert_allclose(q, [[0, 0.45], [1.5, 0]])
