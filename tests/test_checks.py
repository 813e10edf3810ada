from math import inf, nan

import pytest

import rlcore as rl

WALK, TD, CLIFF, EPISODE = rl.RandomWalk(), rl.NStepTD(), rl.Grid.cliff(), rl.Episode([0, 1], [0, 1])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rl.RandomWalk(n_states=0), "n_states must be a whole number from 1 to 1,001"),
        (lambda: rl.RandomWalk(n_states=2.5), "n_states"),
        (lambda: rl.RandomWalk(n_states=True), "n_states"),
        (lambda: rl.RandomWalk(gamma=1.1), "gamma must be a finite number from 0 to 1"),
        (lambda: rl.RandomWalk(p_right=nan), "p_right"),
        (lambda: rl.RandomWalk(left_reward=inf), "left_reward"),
        (lambda: rl.RandomWalk(reward_noise=-1), "reward_noise"),
        (lambda: rl.RandomWalk(continuing=True), "gamma"),
        (lambda: rl.MonteCarlo(visits="last"), "visits must be one of 'first', 'every'"),
        (lambda: rl.MonteCarlo(alpha="0.1"), "alpha"),
        (lambda: rl.NStepTD(n=0), "n must"),
        (lambda: rl.NStepTD(alpha=None), "alpha"),
        (lambda: rl.TDLambda(lam=-0.1), "lam"),
        (lambda: rl.TDLambda(trace="dutch"), "trace"),
        (lambda: rl.Episode([0, 1], [0]), "same length"),
        (lambda: rl.Episode([], []), "length of states"),
        (lambda: rl.Episode([-1], [0]), "states"),
        (lambda: rl.Episode([0.5], [0]), "states"),
        (lambda: rl.Episode([0], [nan]), "rewards"),
        (lambda: rl.Episode(range(10**9), range(10**9)), "1,000,000"),
        (lambda: rl.learn(TD, [EPISODE], 1), "episode 0 has state 1"),
        (lambda: rl.learn(TD, [rl.Episode([0], [0], cut_at=2)], 2), "cut_at"),
        (lambda: rl.learn(TD, EPISODE, 2), "episodes"),
        (lambda: rl.learn(TD, [EPISODE], 2, initial=[1, 2, 3]), "initial"),
        (lambda: rl.learn("TD", [EPISODE], 2), "method"),
        (lambda: rl.learn(rl.Sarsa(), [EPISODE], 2), "n_actions"),
        (lambda: rl.ImportanceSampling(weighted="yes"), "weighted"),
        (lambda: rl.predict(CLIFF, TD), "a RandomWalk or a Chain"),
        (lambda: rl.predict(WALK, TD, checkpoints=[]), "checkpoints"),
        (lambda: rl.predict(WALK, TD, checkpoints=[101]), "each of checkpoints must be a whole number from 0 to 100"),
        (lambda: rl.NStepSarsa(n=10**5, max_steps=10**6), "Reduce n or max_steps"),
        (lambda: WALK.chain.starting_in("Z"), "no state named 'Z'"),
        (lambda: rl.predict(WALK, TD, weighting="often"), "weighting"),
        (lambda: rl.predict(WALK.seen_as([0, 0, 1, 1, 1]), TD, initial=range(5)), "share a label"),
        (lambda: rl.contest_map(WALK.chain, [TD], {"gamma": [0.5]}), "each key of over"),
        (lambda: rl.sample_episodes(rl.RandomWalk(1001), 10, seed=2), "max_steps"),
        (lambda: rl.episode_ratios(WALK, EPISODE), "with actions"),
        (lambda: rl.record(rl.BatchTD(), [EPISODE], 2), "batch"),
        (lambda: rl.predict(WALK, TD, runs=0), "runs"),
        (lambda: rl.predict(WALK, TD, seed=-1), "seed"),
        (lambda: rl.predict(WALK, TD, initial=nan), "initial"),
        (lambda: rl.predict(WALK, TD, max_steps=0), "max_steps"),
        (lambda: rl.sweep(WALK, []), "methods"),
        (lambda: rl.Sarsa(epsilon=2), "epsilon"),
        (lambda: rl.Sarsa(alpha=None), "alpha"),
        (lambda: rl.QLambda(max_steps=0), "max_steps"),
        (lambda: rl.Grid.cliff(slip=nan), "slip"),
        (lambda: CLIFF.best_return(-1), "epsilon"),
        (lambda: rl.control(CLIFF, TD), "agent"),
        (lambda: rl.control(CLIFF, rl.Sarsa(), episodes=1.5), "episodes"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
