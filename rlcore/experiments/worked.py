"""A log of typed episodes, worked through."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.experiments.learning import learn, record
from rlcore.frames import finite, names, tidy
from rlcore.methods.method import Method
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.reading.log import EpisodeLog


@dataclass(frozen=True, eq=False)
class Worked:
    log: EpisodeLog
    methods: list[Method]
    values: Floats  # (methods, n_states), after all the episodes

    def to_frame(self) -> pd.DataFrame:
        methods = np.array([repr(method) for method in self.methods], dtype=object)[:, None]
        return tidy((), method=methods, state=names(self.log.state_names), value=finite(self.values))


def work_through(log: EpisodeLog, methods: Iterable[Method], gamma: float = 1.0, initial: float = 0.0) -> Worked:
    """What each method learns from the log."""
    methods, n_states = checks.some("methods", methods), len(log.state_names)
    return Worked(log, methods, np.array([learn(method, log.episodes, n_states, gamma, initial) for method in methods]))


def steps_of(log: EpisodeLog) -> list[tuple[int, int, float]]:
    """Each step's state, successor and reward. The end is numbered n_states, and a cut episode does not reach it."""
    end = len(log.state_names)
    return [
        step
        for e in log.episodes
        for step in zip(e.states, (*e.states[1:], end if e.cut_at is None else e.cut_at), e.rewards, strict=True)
    ]


def transitions(log: EpisodeLog) -> pd.DataFrame:
    """A row for each move seen: state, successor (n_states for the end), count and mean reward."""
    moves = pd.DataFrame(steps_of(log), columns=["state", "successor", "reward"]).groupby(["state", "successor"])
    return moves["reward"].agg(count="size", reward="mean").reset_index()


def visit_returns(log: EpisodeLog, gamma: float = 1.0) -> pd.DataFrame:
    """A row for each visit: its reward, its return, and whether it is the state's first in the episode.

    `running_mean` is the state's every-visit value after this visit, by V ← V + (G − V) / N,
    and `average` is the plain average of its returns so far. A cut episode has no returns, and so no rows.
    """
    updates = record(MonteCarlo("every"), log.episodes, len(log.state_names), gamma).updates
    updates = updates.assign(reward=[reward for episode in log.episodes for reward in episode.rewards])
    has_ended = np.array([episode.cut_at is None for episode in log.episodes])
    updates = updates[has_ended[updates["episode"]]].reset_index(drop=True)
    returns = updates.groupby("state")["target"]
    columns = {
        "episode": updates["episode"],
        "step": updates["step"],
        "state": [log.state_names[state] for state in updates["state"]],
        "reward": updates["reward"],
        "return": updates["target"],
        "first": ~updates.duplicated(["episode", "state"]),
        "running_mean": updates["new"],
        "average": returns.cumsum() / (returns.cumcount() + 1),
    }
    return pd.DataFrame(columns)
