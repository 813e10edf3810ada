"""Sweeps: one score for each of many settings, all on the same sampled episodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks, stats
from rlcore.arrays import Floats
from rlcore.charted import Charted
from rlcore.engine.lanes import WIDTH
from rlcore.engine.tape import Tape
from rlcore.experiments.predict import checked_methods
from rlcore.experiments.sampling import Experiment
from rlcore.experiments.scoring import Weighting
from rlcore.methods.method import Method
from rlcore.methods.n_step_td import NStepTD
from rlcore.naming import distinct_names
from rlcore.worlds.models import ChainLike

# They are closer together near 0, where the best α of a long look-ahead lies. There are 32, to fill two passes.
STEP_SIZES = (
    *(0.0, 0.002, 0.004, 0.007, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.065, 0.08, 0.1, 0.125, 0.15, 0.2),
    *(0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0),
)

Setting = tuple[Method, float | None]


class Passes:
    """Settings that differ only in step size, packed into lanes so that they share a pass."""

    def __init__(self, settings: Sequence[Setting]) -> None:
        families: defaultdict[object, list[int]] = defaultdict(list)
        for index, (method, alpha) in enumerate(settings):
            # A method in plain Python gets a pass for each step size, so it has no family.
            key = (type(method), *{**vars(method), "alpha": alpha is None}.values())
            families[key if method.is_compiled else index].append(index)
        self.settings = settings
        self.packs = [family[k : k + WIDTH] for family in families.values() for k in range(0, len(family), WIDTH)]
        self.methods = [settings[pack[0]][0] for pack in self.packs]

    def scores(self, experiment: Experiment) -> Floats:
        """(runs, settings): each run's RMS error, averaged over its episodes."""
        experiment.check(self.methods, kept=2 * experiment.runs * len(self.settings))
        scores = np.empty((experiment.runs, len(self.settings)))
        alphas = [[self.settings[index][1] or 0.0 for index in pack] for pack in self.packs]

        def score_block(block: range, tape: Tape) -> None:
            for method, pack, lanes in zip(self.methods, self.packs, alphas, strict=True):
                scores[block.start : block.stop, pack] = experiment.mean_errors(method, lanes, tape)[:, : len(pack)]

        list(experiment.over_runs(score_block, self.methods))
        return scores


def _table(settings: Sequence[Setting], scores: Floats) -> pd.DataFrame:
    columns: dict[str, object] = {"method": [type(method).__name__ for method, _ in settings]}
    own = [method.settings for method, _ in settings]
    for name in dict.fromkeys(name for each in own for name in each):
        columns[name] = [each.get(name) for each in own]
    columns["alpha"] = np.array([alpha for _, alpha in settings], dtype=float)
    measures = {"rmse": scores.mean(axis=0), "stderr": stats.stderr(scores), "diverged": np.isinf(scores).mean(axis=0)}
    return pd.DataFrame(columns | measures)


def sweep(
    walk: ChainLike,
    methods: Iterable[Method],
    runs: int = 100,
    episodes: int = 10,
    initial: ArrayLike = 0.0,
    seed: int = 0,
    max_steps: int | None = None,
    weighting: Weighting = "uniform",
) -> pd.DataFrame:
    """A row for each method, in order: its parameters, `rmse`, `stderr` and `diverged`.

    `rmse` is the mean over runs and episodes 1..episodes, and infinite if a run diverged.
    `diverged` is the share of runs that did.
    """
    experiment = Experiment(walk, runs, episodes, initial, seed, max_steps, weighting=weighting)
    settings = [(method, method.step_size) for method in checked_methods(methods)]
    return _table(settings, Passes(settings).scores(experiment))


@dataclass(frozen=True, eq=False)
class AlphaSweep(Charted):
    methods: list[Method]
    alphas: Floats  # (alphas,)
    scores: Floats  # (runs, methods, alphas): RMS error, averaged over the episodes

    @property
    def rmse(self) -> Floats:
        """(methods, alphas), infinite where a run diverged."""
        return self.scores.mean(axis=0)

    @property
    def diverged(self) -> Floats:
        """(methods, alphas): the share of runs."""
        return np.isinf(self.scores).mean(axis=0)

    @property
    def names(self) -> list[str]:
        """One for each method, and no two alike."""
        return distinct_names(self.methods, swept="alpha")

    def to_frame(self) -> pd.DataFrame:
        return _table(_at_each(self.methods, self.alphas.tolist()), self.scores.reshape(len(self.scores), -1))


def _at_each(methods: Sequence[Method], alphas: Sequence[float]) -> list[Setting]:
    return [(method, None if method.step_size is None else alpha) for method in methods for alpha in alphas]


def sweep_alphas(
    walk: ChainLike,
    methods: Iterable[Method],
    alphas: Iterable[float] = STEP_SIZES,
    runs: int = 100,
    episodes: int = 10,
    initial: ArrayLike = 0.0,
    seed: int = 0,
    weighting: Weighting = "uniform",
) -> AlphaSweep:
    """`sweep` over each method at each of `alphas` in place of its own, keeping every run's score."""
    experiment = Experiment(walk, runs, episodes, initial, seed, weighting=weighting)
    methods, alphas = checked_methods(methods), [checks.fraction("alphas", alpha) for alpha in alphas]
    # TD(0)'s own rule is quicker than a λ method's at λ = 0, and the sweep may need its scores anyway.
    plain = [NStepTD(1) if method.is_td_zero else method for method in methods]
    rows = {method: row for row, method in enumerate(dict.fromkeys(plain))}
    experiment.check(methods, kept=2 * experiment.runs * len(methods) * len(alphas))
    scores = Passes(_at_each(list(rows), alphas)).scores(experiment).reshape(experiment.runs, len(rows), len(alphas))
    return AlphaSweep(methods, np.array(alphas), scores.take([rows[method] for method in plain], axis=1))
