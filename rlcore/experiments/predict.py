"""Learning curves: methods run many times on the same sampled episodes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks, stats
from rlcore.arrays import Flags, Floats
from rlcore.engine.tape import Tape
from rlcore.experiments.sampling import Experiment
from rlcore.frames import tidy
from rlcore.methods.prediction import Method, checked_method
from rlcore.worlds.walk import RandomWalk


@dataclass(frozen=True, eq=False)
class Prediction:
    """Index 0 along episodes is before any learning."""

    values: Floats  # (runs, episodes + 1, n_states)
    rmse: Floats  # (runs, episodes + 1), infinite from the episode at which a run diverges

    @property
    def diverged(self) -> Flags:
        """(runs,)"""
        return np.isinf(self.rmse[:, -1])

    def to_frame(self) -> pd.DataFrame:
        return tidy(("run", "episode", "state"), value=self.values, rmse=self.rmse[..., None])


def predict(
    walk: RandomWalk,
    method: Method,
    runs: int = 100,
    episodes: int = 100,
    initial: ArrayLike = 0.5,
    seed: int = 0,
    max_steps: int | None = None,
) -> Prediction:
    """Every run's values and error after every episode. `max_steps` cuts episodes off."""
    experiment = Experiment(walk, runs, episodes, initial, seed, max_steps)
    shape = (experiment.runs, experiment.episodes + 1)
    experiment.require_size([checked_method(method)], kept=shape[0] * shape[1] * (walk.n_states + 1))
    result = Prediction(np.empty((*shape, walk.n_states)), np.empty(shape))

    def learn_block(block: range, tape: Tape) -> None:
        rows = slice(block.start, block.stop)
        experiment.trace_run(method, tape, result.rmse[rows], result.values[rows])

    list(experiment.over_runs(learn_block, [method]))
    return result


@dataclass(frozen=True, eq=False)
class Summary:
    """One method's part of a comparison."""

    method: Method
    rmse: Floats  # (runs, episodes + 1), as in Prediction
    final: Floats  # (runs, n_states): the values after the last episode
    moments: stats.Moments  # across runs, each (episodes + 1, n_states); NaN once a run has diverged

    @property
    def diverged(self) -> float:
        """The share of runs."""
        return float(np.isinf(self.rmse[:, -1]).mean())


@dataclass(frozen=True, eq=False)
class Comparison:
    summaries: list[Summary]
    steps: Floats  # (episodes + 1,): the mean number of steps taken so far
    finished: Floats  # (episodes + 1,): the mean number of episodes so far that were not cut off

    def to_frame(self) -> pd.DataFrame:
        return pd.concat(
            [
                tidy(
                    ("episode", "state"),
                    steps=self.steps[:, None],
                    finished=self.finished[:, None],
                    true_value=summary.moments.truth,
                    mean=summary.moments.mean,
                    variance=summary.moments.variance,
                    rmse=summary.rmse.mean(axis=0)[:, None],
                ).assign(method=repr(summary.method))
                for summary in self.summaries
            ],
            ignore_index=True,
        )


def compare(
    walk: RandomWalk,
    methods: Iterable[Method],
    runs: int = 100,
    episodes: int = 100,
    initial: ArrayLike = 0.5,
    seed: int = 0,
    max_steps: int | None = None,
) -> Comparison:
    """`predict` for several methods, with the values summarised across runs to save memory."""
    experiment = Experiment(walk, runs, episodes, initial, seed, max_steps)
    methods = checked_methods(methods)
    runs, points, n_states = experiment.runs, experiment.episodes + 1, walk.n_states
    experiment.require_size(methods, kept=len(methods) * (runs * (points + n_states) + 4 * points * n_states))
    errors, final = np.empty((len(methods), runs, points)), np.empty((len(methods), runs, n_states))

    def learn_block(block: range, tape: Tape) -> tuple[Floats, Floats]:
        rows, values = slice(block.start, block.stop), np.empty((len(block), points, n_states))
        powers = np.empty((2, len(methods), points, n_states))
        for index, method in enumerate(methods):
            experiment.trace_run(method, tape, errors[index, rows], values)
            final[index, rows] = values[:, -1]
            values[np.isinf(errors[index, rows])] = np.nan
            values.reshape(len(block), -1)[:] -= np.tile(experiment.truth, points)
            powers[:, index] = values.sum(axis=0), np.einsum("res,res->es", values, values)
        per_episode = np.diff(tape.bounds), tape.successors[tape.bounds[1:] - 1] == n_states
        return powers, np.reshape(per_episode, (2, len(block), -1)).sum(axis=1)

    powers, counts = np.zeros((2, len(methods), points, n_states)), np.zeros((2, points))
    for block_powers, block_counts in experiment.over_runs(learn_block, methods):
        powers += block_powers
        counts[:, 1:] += block_counts
    bias, mse = powers / runs
    means, variances = bias + experiment.truth, np.maximum(mse - bias**2, 0)
    summaries = [
        Summary(method, errors[index], final[index], stats.Moments(means[index], variances[index], experiment.truth))
        for index, method in enumerate(methods)
    ]
    return Comparison(summaries, *(counts.cumsum(axis=1) / runs))


def checked_methods(methods: Iterable[Method]) -> list[Method]:
    return [checked_method(method) for method in checks.some("methods", methods)]
