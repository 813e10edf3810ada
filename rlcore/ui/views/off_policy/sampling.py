"""What the views of importance sampling share."""

import math
from collections.abc import Sequence

import rlcore as rl
from rlcore.charts.off_policy import lines_by_episode
from rlcore.charts.palette import hue_of, hues_of
from rlcore.charts.parts import Span
from rlcore.tables.off_policy import jumpiest_run, runs_by_episode
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.words import curve_name, scientific

BEHAVIOUR = ("Behaviour", "the policy that makes the episodes.")
TERMS = [
    BEHAVIOUR,
    ("Ordinary importance sampling", "the sum of ρ × return, divided by the number of returns."),
    ("Weighted importance sampling", "the same sum, divided by the sum of ρ."),
]
TD_EQUATION = ("TD(0), from another's episodes", rl.NStepTD(1).off_policy_equation)
_RUNS = 10


def briefly(method: rl.Method) -> str:
    """Its name as the charts give it, in its colour."""
    return coloured(curve_name(method), hue_of(method))


def amount(value: float) -> str:
    """To three figures, since products of ratios come in all sizes."""
    if not math.isfinite(value):
        return "infinite" if math.isinf(value) else "off the scale"
    if (rounded := float(f"{value:.3g}")) == 0 or 1e-4 <= rounded < 1e6:
        return f"{rounded:,g}"
    return scientific(value)


def runs_picture(
    chain: Call[rl.Chain], methods: Sequence[rl.Method], episodes: int, initial: float, seed: int, span: Span
) -> Picture:
    runs = Call("runs", runs_by_episode, chain.as_argument, list(methods), _RUNS, episodes, initial, seed)
    table = Call("jumpiest", jumpiest_run, runs.as_argument)
    words = f"The jumpiest of {_RUNS} runs", "All learn from the same episodes. Dashed: the truth.", "Estimate"
    chart = Call("run_chart", lines_by_episode, table.as_argument, hues_of(*methods), span, *words, log=True)
    return Picture(chart, "One run's estimates of the start state, by episode")
