"""Learning curves: methods run many times on the same sampled episodes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks, stats
from rlcore.arrays import Flags, Floats, Ints
from rlcore.charted import Charted
from rlcore.engine.tape import Tape
from rlcore.experiments.sampling import Experiment
from rlcore.experiments.scoring import Weighting
from rlcore.frames import finite, names, require_table, tidy
from rlcore.methods.method import Method, checked_method
from rlcore.naming import distinct_names, numbered
from rlcore.worlds.models import ChainLike


@dataclass(frozen=True, eq=False)
class Prediction(Charted):
    """By default there is a checkpoint after every episode, and one at index 0, before any learning."""

    values: Floats  # (runs, checkpoints, n_states)
    rmse: Floats  # (runs, checkpoints), infinite from the checkpoint at which a run diverges
    episodes: Ints  # (checkpoints,): how many had been learned from
    state_names: list[str]
    method: Method

    @property
    def diverged(self) -> Flags:
        """(runs,)"""
        return np.isinf(self.rmse[:, -1])

    def to_frame(self) -> pd.DataFrame:
        require_table(self.values.size, 5)
        where = {"episode": self.episodes[:, None], "state": names(self.state_names)}
        return tidy(("run",), **where, value=finite(self.values), rmse=self.rmse[..., None])


def predict(
    walk: ChainLike,
    method: Method,
    runs: int = 100,
    episodes: int = 100,
    initial: ArrayLike = 0.5,
    seed: int = 0,
    max_steps: int | None = None,
    checkpoints: Iterable[int] | None = None,
    weighting: Weighting = "uniform",
) -> Prediction:
    """Every run's values and error after every episode, or only after the numbers of episodes in `checkpoints`.

    `max_steps` cuts episodes off. `weighting="visits"` weights each state's error by how often it is visited.
    """
    experiment = Experiment(walk, runs, episodes, initial, seed, max_steps, checkpoints, weighting)
    chain, shape = experiment.chain, (experiment.runs, experiment.n_checkpoints)
    experiment.check([checked_method(method)], kept=shape[0] * shape[1] * (chain.n_states + 1))
    values, errors = np.empty((*shape, chain.n_labels)), np.empty(shape)

    def learn_block(block: range, tape: Tape) -> None:
        rows = slice(block.start, block.stop)
        experiment.trace_run(method, tape, errors[rows], values[rows])

    list(experiment.over_runs(learn_block, [method]))
    values = values if chain.labels is None else values.take(chain.labels, axis=-1)
    return Prediction(values, errors, experiment.checkpoints, list(chain.state_names), method)


@dataclass(frozen=True, eq=False)
class Summary:
    """One method's part of a comparison."""

    method: Method
    rmse: Floats  # (runs, checkpoints), as in Prediction
    final: Floats  # (runs, n_states): the values at the last checkpoint
    moments: stats.Moments  # across runs, each (checkpoints, n_states); NaN once a run has diverged

    @property
    def diverged(self) -> float:
        """The share of runs."""
        return float(np.isinf(self.rmse[:, -1]).mean())


@dataclass(frozen=True, eq=False)
class Comparison(Charted):
    summaries: list[Summary]
    steps: Floats  # (checkpoints,): the mean number of steps taken so far
    finished: Floats  # (checkpoints,): the mean number of episodes so far that were not cut off
    episodes: Ints  # (checkpoints,): how many had been learned from
    state_names: list[str]

    @property
    def names(self) -> list[str]:
        """One for each method, and no two alike."""
        return distinct_names(summary.method for summary in self.summaries)

    def to_frame(self) -> pd.DataFrame:
        require_table(len(self.summaries) * len(self.episodes) * len(self.state_names), 10)
        methods = numbered([repr(summary.method) for summary in self.summaries])
        return pd.concat(
            [
                tidy(
                    (),
                    episode=self.episodes[:, None],
                    state=names(self.state_names),
                    steps=self.steps[:, None],
                    finished=self.finished[:, None],
                    true_value=summary.moments.truth,
                    mean=summary.moments.mean,
                    variance=summary.moments.variance,
                    rmse=summary.rmse.mean(axis=0)[:, None],
                ).assign(method=method, name=name)
                for summary, method, name in zip(self.summaries, methods, self.names, strict=True)
            ],
            ignore_index=True,
        )


def compare(
    walk: ChainLike,
    methods: Iterable[Method],
    runs: int = 100,
    episodes: int = 100,
    initial: ArrayLike = 0.5,
    seed: int = 0,
    max_steps: int | None = None,
    checkpoints: Iterable[int] | None = None,
    weighting: Weighting = "uniform",
) -> Comparison:
    """`predict` for several methods, with the values summarised across runs to save memory."""
    experiment = Experiment(walk, runs, episodes, initial, seed, max_steps, checkpoints, weighting)
    methods, chain, labels = checked_methods(methods), experiment.chain, experiment.yardstick.labels
    runs, points, n_states = experiment.runs, experiment.n_checkpoints, chain.n_states
    experiment.check(methods, kept=len(methods) * (runs * (points + n_states) + 4 * points * n_states))
    errors, final = np.empty((len(methods), runs, points)), np.empty((len(methods), runs, n_states))

    def learn_block(block: range, tape: Tape) -> tuple[list[stats.Spread], Floats]:
        rows, values, spreads = slice(block.start, block.stop), np.empty((len(block), points, chain.n_labels)), []
        for index, method in enumerate(methods):
            experiment.trace_run(method, tape, errors[index, rows], values)
            final[index, rows] = values[:, -1, labels]
            values[np.isinf(errors[index, rows])] = np.nan
            spreads.append(stats.Spread.consuming(values))
        per_episode = np.diff(tape.bounds), tape.successors[tape.bounds[1:] - 1] == chain.n_labels
        return spreads, np.reshape(per_episode, (2, len(block), -1)).sum(axis=1)

    spreads: list[stats.Spread] = []
    counts = np.zeros((2, experiment.episodes + 1))
    for block_spreads, block_counts in experiment.over_runs(learn_block, methods):
        spreads = list(map(stats.Spread.merged, spreads, block_spreads)) or block_spreads
        counts[:, 1:] += block_counts
    truth = chain.true_values()
    moments = [stats.Moments(each.mean[:, labels], each.squares[:, labels] / runs, truth) for each in spreads]
    steps, finished = counts.cumsum(axis=1)[:, experiment.checkpoints] / runs
    summaries = list(map(Summary, methods, errors, final, moments))
    return Comparison(summaries, steps, finished, experiment.checkpoints, list(chain.state_names))


def checked_methods(methods: Iterable[Method]) -> list[Method]:
    return [checked_method(method) for method in checks.some("methods", methods)]
