"""Tables of what Q-learning's maximum buys, and of the world in which it misleads: `rl.maximisation_bias`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats

A, LEFT = 0, 0


def walk_to_steer(gamma: float) -> rl.MDP:
    """Discounted, so that the shortest way right is the one best policy."""
    return rl.RandomWalk(gamma=gamma).mdp


def places(world: rl.MDP) -> pd.DataFrame:
    """The world as a row, for `walk_strip`."""
    left = world.optimal_q()[A, LEFT]
    columns = {"label": ["?", "B", "A", "0"], "is_end": [True, False, False, True]}
    return pd.DataFrame({"place": range(4)} | columns | {"truth": [0, left, max(left, 0), 0]})


def first_action_values(world: rl.MDP, trainings: Sequence[rl.Training]) -> pd.DataFrame:
    """Each agent's Q of action 0 at the start: its mean over the runs, and that mean's standard error."""
    values = [training.checkpoint_q[:, :, world.start, 0] for training in trainings]
    table = _by_episode(trainings, [q.mean(axis=0) for q in values], world.optimal_q()[world.start, 0])
    return table.assign(standard_error=np.concatenate([q.std(axis=0) / np.sqrt(len(q)) for q in values]))


def last_values(estimates: pd.DataFrame) -> pd.DataFrame:
    return estimates.drop_duplicates("method", keep="last")


def shares_going_left(world: rl.MDP, trainings: Sequence[rl.Training]) -> pd.DataFrame:
    """With the share of the best ε-greedy policy."""
    epsilon, best = trainings[0].agent.epsilon, world.optimal_policy()[A, LEFT]
    shares = [training.action_share(LEFT) for training in trainings]
    return _by_episode(trainings, shares, epsilon / 2 + (1 - epsilon) * best)


def peaks(estimates: pd.DataFrame, shares: pd.DataFrame) -> pd.DataFrame:
    """A row an agent: its highest mean estimate, and its share of runs going left, at its highest and at the end."""
    by_agent = shares.groupby("method", sort=False)["value"]
    highest = estimates.groupby("method", sort=False)["value"].max()
    return pd.DataFrame({"estimate": highest, "share": by_agent.max(), "last_share": by_agent.last()}).reset_index()


def _by_episode(trainings: Sequence[rl.Training], values: Sequence[Floats], exact: float) -> pd.DataFrame:
    names = np.repeat([training.agent.name for training in trainings], len(values[0]))
    after = np.tile(trainings[0].checkpoints, len(trainings))
    return pd.DataFrame({"method": names, "after": after, "value": np.concatenate(values), "exact": exact})
