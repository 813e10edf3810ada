"""The crossing paths again, when what follows X depends on the way there."""

from typing import Any

import rlcore as rl
from rlcore.charts.crossing import apart_arrows, apart_states, joined_arrows, joined_states, settled_values
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.graphs import graph_picture
from rlcore.words import fixed

_DEPENDENCES = [step / 10 for step in range(11)]


def show() -> Answer:
    values = Call("values", settled_values, _DEPENDENCES, [0.25] * len(_DEPENDENCES))
    shared: dict[str, Any] = {"frames": len(_DEPENDENCES), "height": 350, "font_size": 16}
    apart = graph_picture(
        "apart",
        Call("apart_states", apart_states, values.as_argument, "monte_carlo"),
        Call("apart_arrows", apart_arrows, values.as_argument),
        "What really happens, and what Monte Carlo learns",
        hue=MONTE_CARLO,
        **shared,
    )
    joined = graph_picture(
        "joined",
        Call("joined_states", joined_states, values.as_argument),
        Call("joined_arrows", joined_arrows, values.as_argument),
        "TD sees one X, and forgets the way there",
        hue=TD,
        **shared,
    )
    captions = [
        Caption(list(map(_verdict, values.result[f"{method}_A"], values.result["true_A"])), hue, name)
        for method, hue, name in (("monte_carlo", MONTE_CARLO, "Monte Carlo"), ("td", TD, "TD"))
    ]
    return Answer(
        f"{coloured('TD', TD)} assumed that X is one place however you reach it: the **Markov property**. Suppose "
        "that two Xs only look alike, and the one after A pays less. TD gives A the value of both mixed, however long "
        f"it learns. {coloured('Monte Carlo', MONTE_CARLO)} never asks what X is worth.",
        [[apart, joined]],
        scrubber=Scrubber("The two Xs differ by", [fixed(gap, 1) for gap in _DEPENDENCES], 6, captions, frame_ms=None),
        onward=Onward("When does TD settle on the wrong answer?", "look_alike?alike_tab=crossing"),
        methods=[rl.BatchMonteCarlo(), rl.BatchTD()],
        numbers=[values],
    )


def _verdict(settled: float, truth: float) -> str:
    if fixed(settled, 2) == fixed(truth, 2):
        return f"A settles at {fixed(settled, 2)}, which is its true value."
    return f"A settles at {fixed(settled, 2)}, but its true value is {fixed(truth, 2)}."
