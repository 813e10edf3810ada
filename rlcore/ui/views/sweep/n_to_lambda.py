"""λ as a blend of n-step targets, and so as a distance."""

from typing import NamedTuple

import numpy as np

import rlcore as rl
from rlcore.charts.mix import endless_weights, endless_weights_chart
from rlcore.charts.palette import hue_of
from rlcore.charts.sweeps import reach_chart, reach_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep import Sweep
from rlcore.ui.views.sweep.families import LAMBDAS, NS, swept
from rlcore.ui.walk_settings import LAMBDA_METHODS, WORLD
from rlcore.words import count, short

_MIXES = [lam for lam in LAMBDAS if lam < 1]
_ALIKE = 0.08  # the mean gap between the two curves, as a share of the error


class Verdict(NamedTuple):
    best_n: int
    best_lam: float
    learns: bool  # each does better than keeping the first guess
    are_alike: bool  # a λ errs about as much as the n that it averages


def show(s: Sweep) -> Answer:
    families, methods = swept(s), [rl.NStepTD(), LAMBDA_METHODS[s.method]]
    by_n, by_lambda = families.by_n.best, families.by_lambda.best
    errors = by_lambda.result["error"].to_numpy()[: len(_MIXES)]
    as_n = np.interp(-np.log1p(-np.array(_MIXES)), np.log(NS), by_n.result["error"])
    verdict = Verdict(
        NS[families.by_n.winner],
        LAMBDAS[families.by_lambda.winner],
        bool(by_n.result["alpha"].any() and by_lambda.result["alpha"].any()),
        bool(np.abs(errors / as_n - 1).mean() < _ALIKE),
    )
    hues = dict(zip(("n", "λ"), map(hue_of, methods), strict=True))
    title = "A λ does about as well as its average n" if verdict.are_alike else "Here λ and its average n differ"
    weights = Call("weights", endless_weights, _MIXES)
    reach = Call("reach", reach_table, by_n.as_argument, by_lambda.as_argument, title)
    pictures = [
        Picture(
            Call("weights_chart", endless_weights_chart, weights.as_argument, hues["λ"], len(_MIXES)),
            "The weight that λ gives each n-step target",
        ),
        Picture(
            Call("reach_chart", reach_chart, reach.as_argument, hues, len(_MIXES)),
            "The least error of each n and each λ, against how far it looks",
        ),
    ]
    return Answer(
        f"{coloured('n', hues['n'])} picks one distance to look ahead. {coloured('λ', hues['λ'])} blends all of them. "
        "Each step further multiplies the weight by λ. On average it looks 1 / (1 − λ) steps ahead.",
        [pictures],
        verdict=verdict,
        scrubber=Scrubber("λ", [f"{lam:g}" for lam in _MIXES], max(int(errors.argmin()), 1), frame_ms=None),
        finding=_the_best(verdict),
        onward=Onward("Which look-ahead leads as learning goes on?", "sweep?sweep_tab=curves"),
        methods=methods,
        numbers=[by_n, by_lambda],
    )


def _the_best(verdict: Verdict) -> str:
    if not verdict.learns:
        return ""
    lam = verdict.best_lam
    steps = count(1, "step") if lam == 0 else f"{short(1 / (1 - lam), 1)} steps" if lam < 1 else ""
    reach = f"{steps} ahead" if steps else "to the end"
    return f"Here the best n is {verdict.best_n}. The best λ is {lam:g}, which looks {reach}."


LAMBDA = Tab(
    "lambda",
    "From n to λ",
    "How does λ relate to n?",
    show,
    [Sweep.states, Sweep.episodes, Sweep.method],
    [*WORLD, Sweep.initial, Sweep.runs, Sweep.seed],
    presets=[
        Preset(
            "Does a longer walk need a larger λ?",
            "Yes, just as it needs a larger n. Rewards have further to travel, "
            "and a larger λ moves weight to the targets that look far ahead.",
            Sweep.states.at(51),
            claim=lambda verdict: verdict.best_n >= 8 and verdict.best_lam >= 0.9,
        )
    ],
    elsewhere=[Onward("What does the blend look like in one episode?", "traces?traces_tab=blend")],
)
