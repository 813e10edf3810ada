"""The same walks leave one state, and give each method its targets."""

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.piles import piles_of_targets
from rlcore.words import short

_WALKS, _GUESS = 1000, 0.1
_LEARNED = [step / 20 for step in range(21)]


def show() -> Answer:
    walk = rl.RandomWalk()
    methods: list[OnlineMethod] = [rl.MonteCarlo(), rl.NStepTD(1)]
    piles, state = piles_of_targets(walk, methods, walk.start, _GUESS, _LEARNED, _WALKS), walk.state_names[walk.start]
    titles = ["Monte Carlo's targets: noisy", "TD's targets: only as right as its guesses"]
    pictures = [
        piles.picture(method, title, frames=len(_LEARNED), height=330)
        for method, title in zip(methods, titles, strict=True)
    ]
    captions = [
        Caption(["It uses no guesses, so the slider changes nothing."] * len(_LEARNED), MONTE_CARLO),
        Caption([_guesses(walk, share) for share in _LEARNED], TD),
    ]
    return Answer(
        f"{_WALKS:,} walks leave {state}. Each gives a **target** to learn from. "
        f"{coloured('Monte Carlo', MONTE_CARLO)} waits for the end, 0 or 1: right on average, but scattered. That is "
        f"**variance**. {coloured('TD', TD)} takes one step and uses its guess there: steady, but off on average if "
        f"it guesses wrong. That is **bias**. The guesses began at {_GUESS}. Drag to correct them further.",
        [pictures],
        scrubber=Scrubber("TD's guesses", [f"{share:.0%} corrected" for share in _LEARNED], 4, captions, frame_ms=150),
        onward=Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=Estimates"),
        methods=methods,
        numbers=[piles.moments],
    )


def _guesses(walk: rl.RandomWalk, learned: float) -> str:
    guesses, truth = rl.partly_learned(walk, _GUESS, learned), walk.true_values()
    left, right = (
        f"{short(guesses[k], 2)} for {walk.state_names[k]} (truly {short(truth[k], 2)})"
        for k in (walk.start - 1, walk.start + 1)
    )
    return f"It guesses {left} and {right}."
