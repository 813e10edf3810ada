"""Who gets the credit in one episode of the walk that `credit_moments` describes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.exact.credit import checked_steps, winning_chances
from rlcore.experiments.learning import record
from rlcore.frames import tidy
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.worlds.episode import Episode


def episode_credit(rights: Sequence[int], p: float = 0.5, insight: float = 1.0, lam: float = 0.0) -> pd.DataFrame:
    """A row a step, from a list that holds 1 for each step to the right and 0 for each to the left.

    `chance` and `next_chance` are the true chances of winning before and after the step, and `value` is the critic's
    before it. `advantage` is GAE(λ), and `group_advantage` is the reward less its mean, as a large group gives.
    """
    went = np.array([checks.one_of("each of rights", right, (0, 1)) for right in checks.some("rights", rights)], int)
    steps, p, insight = checked_steps(len(went)), checks.fraction("p", p), checks.fraction("insight", insight)
    chances = winning_chances(steps, p)[np.arange(steps + 1), np.append(0, went.cumsum())]
    values, reward = insight * chances[:-1] + (1 - insight) * chances[0], chances[-1]
    # GAE is the λ-return less the value. A step size of 0 holds the critic still.
    episode = Episode(range(steps), [0.0] * (steps - 1) + [reward])
    advantages = record(LambdaReturn(lam, alpha=0), [episode], steps, initial=values).updates["error"]
    walked = {"right": went.astype(bool), "chance": chances[:-1], "next_chance": chances[1:], "value": values}
    return tidy(("step",), **walked, advantage=advantages, group_advantage=reward - chances[0])
