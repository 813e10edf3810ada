import gymnasium as gym
import numpy as np
import pytest

import rlcore as rl
from rlcore.experiments.fates import judge

TAXI = max(name for name in gym.registry if name.startswith("Taxi-"))


def play(env, act, games):
    """The mean return, with five standard errors."""
    env, returns = env.unwrapped, np.zeros(games)
    env.reset(seed=0)
    for game in range(games):
        seen, over = env.reset()[0], False
        while not over:
            seen, reward, over, *_ = env.step(act(seen))
            returns[game] += reward
    return pytest.approx(returns.mean(), abs=5 * returns.std() / games**0.5 + 1e-9)


@pytest.mark.parametrize(
    ("name", "options", "best"),
    [
        ("CliffWalking-v1", {}, -13),
        ("CliffWalking-v1", {"is_slippery": True}, -64.709),
        ("FrozenLake-v1", {}, 14 / 17),
        ("FrozenLake-v1", {"map_name": "8x8"}, 1),
        ("FrozenLake-v1", {"is_slippery": False}, 1),
        (TAXI, {}, 7.93),
    ],
)
def test_the_best_return_is_earned_in_gymnasium(name, options, best):
    env, rng = gym.make(name, **options), np.random.default_rng(0)
    world = rl.MDP.from_gymnasium(env)
    assert world.best_return() == pytest.approx(best, abs=5e-4)
    choices = [np.flatnonzero(chances) for chances in world.optimal_policy()]
    assert best == play(env, lambda state: int(choices[state][int(rng.random() * len(choices[state]))]), 100)


def test_other_environments_are_refused():
    with pytest.raises(ValueError, match="table `P`"):
        rl.MDP.from_gymnasium(gym.make("Blackjack-v1"))
    with pytest.raises(ValueError, match="fickle"):
        rl.MDP.from_gymnasium(gym.make(TAXI, fickle_passenger=True))


@pytest.mark.parametrize("optimal", [False, True])
def test_blackjack_matches_games_in_gymnasium(optimal):
    game = rl.Blackjack()
    policy = game.optimal_policy() if optimal else game.sticking_on(20)

    def act(seen):
        player, dealer, usable_ace = seen
        return 1 if player < 12 else int(policy[game.state(player, dealer, usable_ace), 1])

    exact = game.under(policy).true_values() @ game.start_probabilities
    assert exact == play(gym.make("Blackjack-v1", sab=False), act, 8000)


class TimeLimit(gym.wrappers.TimeLimit):
    """It only shares a harmless wrapper's name."""


@pytest.mark.parametrize(
    ("wrapper", "arguments"),
    [
        (gym.wrappers.TransformReward, [lambda reward: reward - 1]),
        (gym.wrappers.ClipReward, [0, 0.5]),
        (gym.wrappers.StickyAction, [0.25]),
        (gym.wrappers.FlattenObservation, []),
        (TimeLimit, [10]),
    ],
)
def test_a_wrapper_that_may_change_the_world_is_refused_by_name(wrapper, arguments):
    env = gym.wrappers.RecordEpisodeStatistics(wrapper(gym.make("FrozenLake-v1"), *arguments))
    with pytest.raises(ValueError, match=f"wrapped in {wrapper.__name__},"):
        rl.MDP.from_gymnasium(env)
    assert rl.MDP.from_gymnasium(env.unwrapped).best_return() == pytest.approx(14 / 17)


def test_the_lakes_holes_and_goal_are_not_scored():
    lake = rl.MDP.from_gymnasium(gym.make("FrozenLake-v1"))
    chain = lake.under(lake.optimal_policy())
    assert not chain.scored[[5, 7, 11, 12, 15]].any()
    assert rl.predict(chain, rl.MonteCarlo(), 1, 20_000, checkpoints=[20_000]).rmse[0, 0] < 0.01


@pytest.mark.parametrize("options", [{}, {"success_rate": 1}])
def test_on_the_lake_arriving_means_the_goal_and_a_hole_is_a_fall(options):
    lake = rl.MDP.from_gymnasium(gym.make("FrozenLake-v1", **options))
    at_random = rl.control(lake, rl.QLearning(alpha=0), 2, 100, evaluations=1)
    assert at_random.greedy_returns == pytest.approx(0.01394, abs=1e-5)
    assert not at_random.arrives.any()
    assert (at_random.falls == 1 - at_random.returns).all()
    falls = rl.watch(lake, rl.QLearning(alpha=0), episodes=100).falls[-1]
    assert falls[[5, 7, 11, 12]].sum() == falls.sum() == at_random.falls[0].sum()
    assert judge(lake, lake.optimal_policy()).arrives


@pytest.mark.parametrize("name", ["CliffWalking-v1", TAXI])
def test_with_no_goal_or_hole_marked_arriving_means_being_sure_to_end(name):
    assert rl.control(rl.MDP.from_gymnasium(gym.make(name)), rl.QLearning(alpha=0), 1, 1, evaluations=1).arrives.all()
