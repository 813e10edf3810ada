"""Fair contests: each method at its own best step size, chosen on runs that it is not scored on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks, stats
from rlcore.arrays import Floats
from rlcore.engine.jobs import MAX_RUNS, in_stages, require_size
from rlcore.experiments.sampling import Experiment
from rlcore.experiments.scoring import Weighting
from rlcore.experiments.sweeps import Passes, Setting
from rlcore.methods.prediction import OnlineMethod
from rlcore.worlds.models import ChainLike
from rlcore.worlds.walk import RandomWalk

CONTEST_ALPHAS = (0.002, 0.005, 0.01, 0.02, 0.035, 0.05, 0.07, 0.1, 0.14, 0.2, 0.27, 0.36, 0.48, 0.62, 0.8, 1.0)
_MAP_SETTINGS = ("episodes", "initial")
_WALK_SETTINGS = ("reward_noise", "gamma", "n_states")


@dataclass(frozen=True, eq=False)
class Contest:
    methods: list[OnlineMethod]  # at their chosen step sizes
    scores: Floats  # (runs, methods): RMS error averaged over the episodes, on the scoring runs
    curves: Floats  # (methods, len(CONTEST_ALPHAS)): the mean score at every constant step size

    @property
    def ranking(self) -> list[int]:
        return list(np.argsort(self.scores.mean(axis=0), kind="stable").tolist())

    @property
    def rivals(self) -> list[int]:
        """The methods that the leader is not clearly ahead of."""
        leader, *others = self.ranking
        ahead = stats.clear_sign(self.scores - self.scores[:, [leader]]) > 0
        return [other for other in others if not ahead[other] and np.isfinite(self.scores[:, other]).all()]

    @property
    def winner(self) -> int | None:
        return None if self.rivals else self.ranking[0]

    def to_frame(self) -> pd.DataFrame:
        columns = {
            "method": [method.name for method in self.methods],
            "alpha": np.array([method.alpha for method in self.methods], dtype=float),
            "rmse": self.scores.mean(axis=0),
            "stderr": stats.stderr(self.scores),
            "wins": np.arange(len(self.methods)) == self.winner,
        }
        return pd.DataFrame(columns)


class _Field:
    """The contenders, each with all the step sizes that it may choose from."""

    def __init__(self, methods: Iterable[OnlineMethod], runs: int) -> None:
        self.methods = checks.some("methods", methods)
        self.runs = 2 * checks.whole("runs", runs, 1, MAX_RUNS // 2)
        self.entries: list[range] = []
        settings: list[Setting] = []
        for method in self.methods:
            checks.instance("method", method, OnlineMethod, "a method with a step size")
            options: list[Setting] = [(method.with_step_size(1.0), alpha) for alpha in CONTEST_ALPHAS]
            if method.can_average:
                options.append((method.with_step_size(None), None))
            self.entries.append(range(len(settings), len(settings) + len(options)))
            settings += options
        self.passes = Passes(settings)

    def hold(self, experiment: Experiment) -> Contest:
        scores = self.passes.scores(experiment)
        tuning, scoring = scores[0::2].mean(axis=0), scores[1::2]
        chosen = [entries[int(tuning[entries].argmin())] for entries in self.entries]
        alphas: list[Any] = [self.passes.settings[entry][1] for entry in chosen]
        methods = [method.with_step_size(alpha) for method, alpha in zip(self.methods, alphas, strict=True)]
        curves = scoring.mean(axis=0)[[entries[: len(CONTEST_ALPHAS)] for entries in self.entries]]
        return Contest(methods, scoring[:, chosen], curves)


def contest(
    walk: ChainLike,
    methods: Iterable[OnlineMethod],
    runs: int = 100,
    episodes: int = 10,
    initial: ArrayLike = 0.5,
    seed: int = 0,
    weighting: Weighting = "uniform",
) -> Contest:
    """Choose step sizes on `runs` runs and score on as many others. Monte Carlo may choose 1/N."""
    field = _Field(methods, runs)
    return field.hold(Experiment(walk, field.runs, episodes, initial, seed, weighting=weighting))


@dataclass(frozen=True, eq=False)
class ContestMap:
    cases: list[dict[str, Any]]
    contests: list[Contest]

    def to_frame(self) -> pd.DataFrame:
        frames = [held.to_frame().assign(**case) for case, held in zip(self.cases, self.contests, strict=True)]
        return pd.concat(frames, ignore_index=True)


def contest_map(
    walk: ChainLike,
    methods: Iterable[OnlineMethod],
    over: Mapping[str, Sequence[float]],
    runs: int = 100,
    episodes: int = 10,
    initial: float = 0.5,
    seed: int = 0,
) -> ContestMap:
    """A `contest` for each combination in `over`, such as {"episodes": [10, 100], "gamma": [0.9, 1]}.

    `episodes` and `initial` can vary on any chain, and `reward_noise`, `gamma` and `n_states` on a RandomWalk.
    """
    field, settings = _Field(methods, runs), _MAP_SETTINGS + _WALK_SETTINGS * isinstance(walk, RandomWalk)
    names = [checks.one_of("each key of over", name, settings) for name in over]
    cases: list[dict[str, Any]] = [dict(zip(names, values, strict=True)) for values in product(*over.values())]

    def experiment(episodes: int = episodes, initial: float = initial, **world: Any) -> Experiment:
        varied = replace(walk, **world) if isinstance(walk, RandomWalk) else walk
        return Experiment(varied, field.runs, episodes, initial, seed)

    experiments = [experiment(**case) for case in cases]
    require_size(work=sum(each.work(field.passes.methods) for each in experiments), reduce="runs, episodes or states")
    return ContestMap(cases, in_stages(lambda index: field.hold(experiments[index]), len(cases)))
