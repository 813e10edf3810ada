import gymnasium as gym
import numpy as np
import pytest

import rlcore as rl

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
