"""A walk that never ends."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.cuts import endless_walk_chart, endless_walk_table
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.endless import MORE, SAMPLE, Endless
from rlcore.ui.views.learners import piles_of_learners

_STRETCHES = 50  # which stand in for episodes, as the places at which the learners are read


class Verdict(NamedTuple):
    """How far each has come towards the truth on average, as a share of the way."""

    monte_carlo: float
    td: float


def show(s: Endless) -> Answer:
    walk, stretch = s.walk(gamma=s.endless_gamma, continuing=True), s.steps // _STRETCHES
    methods: list[rl.Method] = [s.monte_carlo(), rl.NStepTD(1, s.td_alpha)]
    piles = piles_of_learners(s, walk, methods, ["Monte Carlo", "TD"], _STRETCHES, stretch)
    steps = Call("steps", endless_walk_table, walk, s.seed)
    offsets = [shapes.result["offset"] for shapes in piles.shapes]
    return Answer(
        f"Then {coloured('Monte Carlo', MONTE_CARLO)}, which waits for the end, never updates. "
        f"{coloured('TD', TD)} needs only the next reward and the next state, so it updates at every step.",
        [[Picture(Call("steps_chart", endless_walk_chart, steps.as_argument), "The first steps"), *piles.pictures]],
        verdict=Verdict(*(1 - offset.iloc[-1] / offset.iloc[0] for offset in offsets)),
        scrubber=Scrubber("Steps so far", [f"{done * stretch:,}" for done in piles.frames]),
        finding="Stepping off a side pays its reward and leads back to the middle. γ keeps the values finite.",
        onward=Onward("When does TD settle on the wrong answer?", "look_alike?alike_tab=crossing"),
        methods=methods,
        numbers=piles.shapes,
    )


NEVER = Tab(
    "never",
    "Never ending",
    "What if the walk never ends?",
    show,
    [Endless.endless_gamma, Endless.steps, Endless.td_alpha],
    [*MORE, *SAMPLE],
    topics="continuing task",
)
