"""The same walks leave one state, and give each method its targets."""

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.experiments.targets import TargetMethod
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.piles import piles_of_targets
from rlcore.ui.views.walks import walk_picture
from rlcore.words import short

_WALKS, _GUESS = 1000, 0.1
_LEARNED = [step / 20 for step in range(21)]


def show() -> Answer:
    walk = rl.RandomWalk()
    methods: list[TargetMethod] = [rl.MonteCarlo(), rl.NStepTD(1)]
    piles, state = piles_of_targets(walk, methods, walk.start, _GUESS, _LEARNED, _WALKS), walk.state_names[walk.start]
    titles = ["Monte Carlo's targets: noisy", "TD's targets: only as right as its guesses"]
    pictures = [
        piles.picture(method, title, frames=len(_LEARNED), height=330)
        for method, title in zip(methods, titles, strict=True)
    ]
    moments = piles.moments.result
    captions = [
        Caption([_caption(row) for _, row in moments[moments["method"] == method.name].iterrows()], hue)
        for method, hue in zip(methods, (MONTE_CARLO, TD), strict=True)
    ]
    return Answer(
        f"{_WALKS:,} walks leave {state}. Each gives a **target**, a number to learn from. "
        f"{coloured('Monte Carlo', MONTE_CARLO)} waits for the end, 0 or 1: right on average, but scattered. That "
        f"scatter is **variance**. {coloured('TD', TD)} takes one step and uses its guess there: steady, but off on "
        "average while its guesses are wrong. That gap is **bias**.",
        [pictures],
        world=walk_picture(walk),
        scrubber=Scrubber(
            "Guesses moved to the truth", [f"{share:.0%}" for share in _LEARNED], 4, captions, frame_ms=150
        ),
        onward=Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=Estimates"),
        methods=methods,
        numbers=[piles.moments],
    )


def _caption(moments: "pd.Series[float]") -> str:
    mean, bias = short(moments["mean"], 2), short(abs(moments["bias"]), 2)
    gap = "which is the truth" if bias == "0" else f"which misses the truth by {bias}"
    return f"The targets average {mean}, {gap}. They scatter by ± {short(moments['variance'] ** 0.5, 2)}."
