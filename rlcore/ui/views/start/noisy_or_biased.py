"""The same walks leave one state, and give each method its targets."""

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.text import coloured
from rlcore.ui.views.piles import falling_walks


def show() -> Answer:
    walk = rl.RandomWalk()
    methods: list[OnlineMethod] = [rl.MonteCarlo(), rl.NStepTD(1)]
    falling = falling_walks(walk, methods, walk.start, guess=0.0, learned=0.5)
    return Answer(
        f"Each walk gives a **target** to learn from. {coloured('Monte Carlo', MONTE_CARLO)} waits for the end: "
        f"right on average, but scattered. That is **variance**. {coloured('TD', TD)} takes one step and uses its "
        "guess there: steady, but off on average if it guesses wrong. That is **bias**.",
        [falling.pictures],
        scrubber=falling.scrubber,
        onward=Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=estimates"),
        methods=methods,
        numbers=falling.moments,
    )
