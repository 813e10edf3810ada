"""What both tabs measure: learning curves beside their exact limits."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.learning import error_curves
from rlcore.charts.palette import hues_of
from rlcore.charts.parts import Span
from rlcore.tables.look_alike import errors_and_limits
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture

LIMIT = ("Where TD(λ) settles", r"\Phi^\top D\,(I - \gamma\lambda P)^{-1}\,[\,(I - \gamma P)\,\Phi w - r\,] = 0")
WEIGHTED = ("Weighted by visits", "a state's error counts as often as the state is visited, as in the book.")


def comparison_of(
    chain: Call[rl.Chain], methods: Sequence[rl.Method], runs: int, episodes: int, initial: float, seed: int
) -> Call[rl.Comparison]:
    kept = np.unique(np.ceil(episodes * np.linspace(0, 1, 31)[1:] ** 2).astype(int)).tolist()
    size = runs, episodes, initial, seed
    return Call("comparison", rl.compare, chain.as_argument, list(methods), *size, checkpoints=kept, weighting="visits")


def error_picture(comparison: Call[rl.Comparison], limits: Call[pd.DataFrame], span: Span) -> Picture:
    errors = Call("errors", errors_and_limits, comparison.as_argument, limits.as_argument)
    hues = hues_of(*(summary.method for summary in comparison.result.summaries))
    chart = Call(
        "error_chart",
        error_curves,
        errors.as_argument,
        hues,
        span,
        title="Error, weighted by visits",
        limits=True,
        height=380,
    )
    return Picture(chart, "Each method's error as it learns, and the error of its limit")
