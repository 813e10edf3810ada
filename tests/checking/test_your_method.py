import re
import traceback
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.methods.your_function import own_settings
from tests.checking import homework as h

WALK = rl.RandomWalk(5, left_reward=-1.0, reward_noise=0.3, gamma=0.9)
TD, MINE = rl.NStepTD(1, 0.1), rl.YourMethod(h.td_zero, alpha=0.1, name="Mine")
SMALL = {"runs": 3, "episodes": 6, "seed": 4}


def yours(update, method):
    asked = {name: value for name, value in own_settings(method).items() if name in update.__code__.co_varnames}
    return rl.YourMethod(update, method.alpha, **asked)


@pytest.mark.parametrize(("update", "method"), [pair for pair in h.RIGHT if isinstance(pair[1], rl.Method)])
def test_a_function_that_passes_gives_the_labs_numbers(update, method):
    mine, episodes = yours(update, method), rl.sample_episodes(WALK, 5)
    assert_allclose(rl.predict(WALK, mine, **SMALL).values, rl.predict(WALK, method, **SMALL).values, atol=1e-12)
    assert_allclose(rl.learn(mine, episodes, 5, 0.8, 1.0), rl.learn(method, episodes, 5, 0.8, 1.0), atol=1e-12)
    assert_allclose(*(each.rmse for each in rl.compare(WALK, [mine, method], **SMALL).summaries))
    assert_allclose(*rl.sweep(WALK, [mine, method], **SMALL)["rmse"])
    assert_allclose(*rl.sweep_alphas(WALK, [mine, method], [0.0, 0.2, 0.3], **SMALL).rmse)


@pytest.mark.parametrize(
    ("world", "options"),
    [
        (WALK, {"max_steps": 3}),
        (WALK, {"checkpoints": [2, 6]}),
        (WALK.in_groups(2), {}),
        (rl.RandomWalk(continuing=True, gamma=0.9), {}),
    ],
)
def test_it_follows_cuts_checkpoints_and_labels(world, options):
    assert_allclose(*(rl.predict(world, method, **SMALL, **options).values for method in (MINE, TD)), atol=1e-12)


def test_it_is_given_the_sampled_episodes_in_order_and_fresh_counts_for_each_run():
    seen = []

    def watch(V, steps, counts):
        seen.append((steps, counts.sum()))
        counts[0] += 1

    rl.predict(WALK, rl.YourMethod(watch), runs=40, episodes=100, seed=2)
    assert [count for _, count in seen] == list(range(100)) * 40
    for episode, (steps, _) in zip(rl.sample_episodes(WALK, 100, seed=2, run=39), seen[-100:], strict=True):
        states, _, rewards, next_states, done = zip(*steps, strict=True)
        assert (states, rewards, next_states) == (episode.states, episode.rewards, (*episode.states[1:], 5))
        assert done == (False,) * (len(steps) - 1) + (True,)


def test_a_new_table_is_used_only_from_a_function_that_never_changes_its_own():
    def pure(V, steps, alpha, gamma):
        h.td_zero(V := V.copy(), steps, alpha, gamma)
        return V

    def reports(V, steps, alpha, gamma):
        h.td_zero(V, steps, alpha, gamma)
        return np.ones(len(V))

    # From values of 0, an episode that leaves on the left rightly changes nothing.
    walk, episodes = rl.RandomWalk(), [rl.Episode([0], [0]), rl.Episode([4], [1])]
    for update in (pure, reports):
        assert_allclose(rl.learn(rl.YourMethod(update), episodes, walk.n_states), [0, 0, 0, 0, 0.1])


def test_an_error_comes_with_its_own_traceback():
    def broken(V, steps, alpha, gamma):
        return steps[len(steps)]

    with pytest.raises(IndexError) as raised:
        rl.compare(WALK, [TD, rl.YourMethod(broken)], runs=200)
    assert traceback.extract_tb(raised.tb)[-1].line == "return steps[len(steps)]"


@pytest.mark.parametrize("value", [1e300, np.nan])
def test_a_function_that_runs_away_has_diverged(value):
    assert rl.predict(WALK, rl.YourMethod(lambda V, *_: V.fill(value)), **SMALL).diverged.all()


def test_its_cost_counts_towards_the_limit_at_every_step_size():
    with rl.supervised(max_work=1e7):
        rl.sweep_alphas(WALK, [TD], runs=10)
        rl.sweep_alphas(WALK, [MINE], [0.1], runs=10)
        with pytest.raises(rl.TooLargeError):
            rl.sweep_alphas(WALK, [MINE], runs=10)
        with pytest.raises(rl.TooLargeError):
            rl.learn(MINE, [rl.Episode([0] * 20_000, [0] * 20_000)], 1)


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: rl.control(rl.Grid.cliff(), MINE), "Mine predicts values"),
        (lambda: rl.record(MINE, [rl.Episode([0], [1])], 1), "Use learn instead"),
        (lambda: rl.exact_moments(WALK, MINE), "TD"),
        (lambda: rl.YourMethod(TD), "update must be a function"),
        (lambda: rl.YourMethod(h.n_step), "asks for `n`"),
        (lambda: rl.YourMethod(h.n_step, n=0), "n must be a whole number"),
        (lambda: replace(MINE, lam=0.5), "lam was given"),
        (lambda: replace(MINE, alpha=2), "alpha must be"),
        (lambda: replace(MINE, name=3), "name must be text"),
        (lambda: rl.predict(WALK, rl.YourMethod(lambda V, *_: V[:-1] + 1)), "wrong shape"),
    ],
)
def test_what_it_cannot_do_is_refused(job, words):
    with pytest.raises(ValueError, match=words):
        job()


def test_no_page_runs_a_visitors_code():
    root = Path(rl.__file__).parents[1]
    sources = [*root.glob("pages/*.py"), *root.glob("rlcore/ui/**/*.py")]
    runs_code = r"rlcore\.checking|your_function|your_method|rl\.check\(|rl\.YourMethod\(|\b(?:exec|eval)\("
    assert len(sources) > 10
    assert [path.name for path in sources if re.search(runs_code, path.read_text(encoding="utf-8"))] == []
