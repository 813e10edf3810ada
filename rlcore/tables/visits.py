"""First-visit beside every-visit averaging, at a walk's start state."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl

FIRST, EVERY = "First-visit", "Every-visit"
_TELLING_VISITS = 4


def telling_returns(walk: rl.RandomWalk, episodes: Sequence[rl.Episode]) -> pd.DataFrame:
    """The return from each step of one episode: one that is paid, if any is, and that comes back a few times."""

    def dullness(episode: rl.Episode) -> tuple[bool, int]:
        return not any(episode.rewards), abs(list(episode.states).count(walk.start) - _TELLING_VISITS)

    episode = min(episodes, key=dullness)
    steps, is_visit = np.arange(len(episode)), np.equal(episode.states[: len(episode)], walk.start)
    returns = np.array([episode.discounted_rewards(walk.gamma, step).sum() for step in range(len(episode))])
    columns = {"step": steps, "state": np.array(walk.state_names)[list(episode.states[: len(episode)])]}
    return pd.DataFrame(
        columns | {"return": returns, "is_visit": is_visit, FIRST: returns[0], EVERY: returns[is_visit].mean()}
    )


def visit_biases(comparison: rl.Comparison, state: int) -> pd.DataFrame:
    """Of first-visit and then every-visit Monte Carlo, with low and high two standard errors away."""
    tables = []
    for name, summary in zip((FIRST, EVERY), comparison.summaries, strict=True):
        bias, margin = (
            summary.moments.bias[1:, state],
            2 * np.sqrt(summary.moments.variance[1:, state] / len(summary.final)),
        )
        columns = {"method": name, "episode": comparison.episodes[1:], "bias": bias}
        tables.append(pd.DataFrame(columns | {"low": bias - margin, "high": bias + margin}))
    return pd.concat(tables, ignore_index=True)
