"""The targets that one learner's estimate chases."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore.engine.rules import apply_rule, new_update_log
from rlcore.engine.steps import BOOTSTRAPPED, SAMPLED
from rlcore.engine.tape import Tape
from rlcore.experiments.sampling import Experiment
from rlcore.methods.method import Method
from rlcore.worlds.models import ChainLike


def first_targets(
    walk: ChainLike, method: Method, state: int, episodes: int, initial: ArrayLike, seed: int = 0
) -> pd.DataFrame:
    """In the first run of `predict`: each episode that visits the state, and the target of its first visit."""
    experiment = Experiment(walk, 1, episodes, initial, seed)
    experiment.check([method], kept=5 * experiment.steps_per_run)

    def read_targets(block: range, tape: Tape) -> pd.DataFrame:
        log, visits = new_update_log(len(tape.states), 0), np.flatnonzero(tape.states == state)
        apply_rule(method, experiment.task, tape, log=log)
        episode, first = np.unique(np.searchsorted(tape.bounds, visits, side="right"), return_index=True)
        rows = log[visits[first]]
        return pd.DataFrame({"episode": episode, "target": rows[:, SAMPLED] + rows[:, BOOTSTRAPPED]})

    [targets] = experiment.over_runs(read_targets, [method])
    return targets
