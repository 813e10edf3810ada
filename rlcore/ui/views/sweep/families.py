"""The sweep behind the page: every n and every λ, at every step size, on the same episodes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.palette import MONTE_CARLO
from rlcore.charts.parts import Span
from rlcore.methods.prediction import OnlineMethod
from rlcore.tables.sweeps import best_step_sizes, step_size_errors
from rlcore.ui.calls import Call
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.ui.walk_settings import LAMBDA_METHODS
from rlcore.words import fixed, short

NS = tuple(2**k for k in range(10))
LAMBDAS = (0.0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1.0)
_MONTE_CARLOS: dict[str, OnlineMethod] = {
    "every-visit": rl.MonteCarlo("every", 0.1),
    "first-visit": rl.MonteCarlo("first", 0.1),
    "first-visit, 1/N": rl.MonteCarlo("first", None),
}
_COMPARED = {1: "better than", -1: "worse than", 0: "no clear difference from"}


@dataclass(frozen=True)
class Family:
    """Methods that differ only in how far they look, from index `first` of a sweep on."""

    title: str
    symbol: str
    key: str  # in the names of its tables
    labels: list[str]
    sweep: Call[rl.AlphaSweep]
    first: int

    @property
    def methods(self) -> list[rl.Method]:
        return self.sweep.result.methods[self.first : self.first + len(self.labels)]

    @cached_property
    def errors(self) -> Call[pd.DataFrame]:
        return Call(f"{self.key}_errors", step_size_errors, self.sweep.as_argument, self.first, self.labels)

    @cached_property
    def bests(self) -> Call[pd.DataFrame]:
        return Call(f"{self.key}_best", best_step_sizes, self.errors.as_argument)

    @property
    def winner(self) -> int:
        return int(self.bests.result["error"].argmin())

    @property
    def best_alpha(self) -> float:
        return float(self.bests.result["alpha"].iloc[self.winner])

    def best_scores(self, index: int) -> Floats:
        """Each run's, for one method at its best step size."""
        scores = self.sweep.result.scores[:, self.first + index]
        return scores[:, scores.mean(axis=0).argmin()]

    def beats(self, index: int, other: int) -> bool:
        """Clearly, with each at its best step size."""
        return bool(stats.clear_sign(self.best_scores(other) - self.best_scores(index)) > 0)


class Families:
    def __init__(self, s: Sweep) -> None:
        self.walk, self.initial = s.walk(left_reward=-1.0), s.initial
        mixes = [LAMBDA_METHODS[s.method].looking_ahead(s.n, lam) for lam in LAMBDAS]
        methods: list[rl.Method] = [*_MONTE_CARLOS.values(), *map(rl.NStepTD, NS), *mixes]
        sweep = Call(
            "sweep",
            rl.sweep_alphas,
            self.walk,
            methods,
            runs=s.runs,
            episodes=s.episodes,
            initial=s.initial,
            seed=s.seed,
        )
        self.monte_carlo = Family("Monte Carlo", "", "monte_carlo", list(_MONTE_CARLOS), sweep, 0)
        self.by_n = Family("n-step TD", "n", "n", list(map(str, NS)), sweep, len(_MONTE_CARLOS))
        self.by_lambda = Family(
            s.method, "λ", "lambda", [f"{lam:g}" for lam in LAMBDAS], sweep, len(methods) - len(mixes)
        )
        self.both = self.by_n, self.by_lambda
        self.numbers = [family.bests for family in (*self.both, self.monte_carlo)]
        self.methods = [rl.NStepTD(), LAMBDA_METHODS[s.method], _MONTE_CARLOS["every-visit"]]

    @property
    def unlearned(self) -> float:
        """The error of the initial values, which every curve starts from at α = 0."""
        return float(self.by_n.errors.result["error"].iloc[0])

    @property
    def error_span(self) -> Span:
        """Much worse than not learning is of no interest. Its ends are round, so that it seldom moves."""
        least = min(float(table.result["error"].min()) for table in self.numbers)
        unit = float(np.ptp(self.walk.value_range(self.initial))) / 40
        top = unit * ((self.unlearned + unit / 4) // unit + 1)
        step = 2 * unit if top - least > 4 * unit else unit / 5  # where nothing learns much, the curves lie close
        return step * max((least - step / 4) // step, 0), top

    @property
    def last_alpha(self) -> float:
        """Noise can send every curve off the top at a small α. The axis then ends soon after."""
        top, tables = self.error_span[1], [family.errors.result for family in self.both]
        furthest = max(table["alpha"][table["error"] <= top].max() for table in tables)
        return next(end for end in (0.02, 0.05, 0.1, 0.2, 0.5, 1.0) if furthest <= end)

    def first_visit_beats(self, family: Family) -> bool:
        """Clearly, with each at its best."""
        winner = self.monte_carlo.winner
        lead = family.best_scores(family.winner) - self.monte_carlo.best_scores(winner)
        return winner > 0 and bool(stats.clear_sign(lead) > 0)

    def finding(self) -> str:
        return "\n".join(f"- {line}" for line in (*map(self._verdict, self.both), self._which_monte_carlo()))

    def _which_monte_carlo(self) -> str:
        monte_carlo = coloured("Monte Carlo", MONTE_CARLO)
        if self.monte_carlo.bests.result["error"].min() == self.unlearned:
            return f"{monte_carlo} does best by not learning at all."
        every_visit = fixed(self.monte_carlo.bests.result["error"].iloc[0])
        if self.monte_carlo.winner == 0:
            return f"{monte_carlo} here is every-visit, which is what a very large n amounts to."
        return f"{monte_carlo} here is first-visit. A very large n amounts to every-visit, whose best is {every_visit}."

    def _verdict(self, family: Family) -> str:
        best = family.best_scores(family.winner)
        if family.best_alpha == 0:
            return f"**{family.title}** does best at α = 0, by not learning at all (RMS error {fixed(best.mean())})."
        rivals = {"TD(0)": family.best_scores(0)} if family.winner else {}
        rivals[f"{'first' if self.monte_carlo.winner else 'every'}-visit Monte Carlo"] = self.monte_carlo.best_scores(
            self.monte_carlo.winner
        )
        against = " and ".join(
            f"{_COMPARED[int(stats.clear_sign(scores - best))]} {name} ({fixed(scores.mean())})"
            for name, scores in rivals.items()
        )
        setting = f"{family.symbol} = {family.labels[family.winner]}, α = {short(family.best_alpha)}"
        return f"**{family.title}** does best at **{setting}**, with RMS error {fixed(best.mean())}: {against}."
