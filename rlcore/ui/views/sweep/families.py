"""The sweep behind the page: every n and every λ, at every step size, on the same episodes."""

from collections.abc import Sequence
from typing import NamedTuple

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.sweeps import best_table
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.calls import Call
from rlcore.ui.views.sweep import Sweep
from rlcore.ui.walk_settings import LAMBDA_METHODS

NS = tuple(2**k for k in range(10))
LAMBDAS = (0.0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1.0)
_MONTE_CARLOS: dict[str, OnlineMethod] = {
    "every-visit": rl.MonteCarlo("every", 0.1),
    "first-visit": rl.MonteCarlo("first", 0.1),
    "first-visit, 1/N": rl.MonteCarlo("first", None),
}


def labelled(symbol: str, values: Sequence[float]) -> list[str]:
    return [f"{symbol} = {value:g}" for value in values]


class Family:
    """The methods of a sweep from index `first` on, one for each label."""

    def __init__(self, name: str, sweep: Call[rl.AlphaSweep], first: int, labels: list[str]) -> None:
        self.sweep, self.first, self.labels = sweep, first, labels
        self.best = Call(f"{name}_best", best_table, sweep.as_argument, first, labels)

    @property
    def winner(self) -> int:
        return int(self.best.result["is_winner"].argmax())

    def scores(self, index: int) -> Floats:
        """Each run's, for one method at its best step size."""
        scores = self.sweep.result.scores[:, self.first + index]
        return scores[:, scores.mean(axis=0).argmin()]

    def clearly_beats(self, scores: Floats) -> bool:
        """Whether the winner does."""
        return bool(stats.clear_sign(scores - self.scores(self.winner)) > 0)


class Families(NamedTuple):
    walk: rl.RandomWalk
    methods: list[OnlineMethod]
    monte_carlo: Family
    by_n: Family
    by_lambda: Family


def swept(s: Sweep) -> Families:
    walk, mixes = s.walk(left_reward=-1.0), [LAMBDA_METHODS[s.method].looking_ahead(s.n, lam) for lam in LAMBDAS]
    methods = [*_MONTE_CARLOS.values(), *map(rl.NStepTD, NS), *mixes]
    sweep = Call(
        "sweep", rl.sweep_alphas, walk, methods, runs=s.runs, episodes=s.episodes, initial=s.initial, seed=s.seed
    )
    return Families(
        walk,
        methods,
        Family("monte_carlo", sweep, 0, list(_MONTE_CARLOS)),
        Family("n", sweep, len(_MONTE_CARLOS), labelled("n", NS)),
        Family("lambda", sweep, len(methods) - len(mixes), labelled("λ", LAMBDAS)),
    )
