"""Two paths cross at two states that look like one."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.crossing import apart_arrows, apart_states, joined_arrows, joined_states, settled_values
from rlcore.charts.look_alike import first_state_chart, first_state_table
from rlcore.charts.palette import MONTE_CARLO, TD, VIOLET
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD, coloured
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.look_alike import LIMIT, Alike, comparison_of
from rlcore.words import fixed

_HUES = {"Monte Carlo": MONTE_CARLO, "TD": TD, "TD(λ)": VIOLET}
_BLEND = coloured("TD(λ)", VIOLET)


class Verdict(NamedTuple):
    """About A. Each list is in the order Monte Carlo, TD, TD(λ)."""

    truth: float
    limits: list[float]
    scatters: list[float]


def show(s: Alike) -> Answer:
    chain = Call("chain", rl.crossing_paths, s.dependence, s.share)
    methods: list[rl.Method] = [rl.BatchMonteCarlo(), rl.BatchTD(), rl.TDLambda(s.lam, s.td_alpha)]
    comparison = comparison_of(chain, methods, s.runs, s.episodes, s.initial, s.seed)
    learners = Call("learners", first_state_table, chain.as_argument, comparison.as_argument, list(_HUES))
    piles = learners.result.groupby("pile")
    verdict = Verdict(learners.result["truth"][0], piles["limit"].first().tolist(), piles["value"].std().tolist())

    values = Call("values", settled_values, [s.dependence], [s.share])
    apart = Call("states", apart_states, values.as_argument, "true"), Call("arrows", apart_arrows, values.as_argument)
    joined = Call("td_states", joined_states, values.as_argument), Call("td_arrows", joined_arrows, values.as_argument)
    pictures = [
        graph_picture("paths", *apart, "Really there are two Xs", height=340),
        graph_picture("seen", *joined, "TD sees only one", hue=TD, height=340),
        Picture(Call("learners_picture", first_state_chart, learners.as_argument, _HUES), "Each method's values for A"),
    ]
    truth, (_, td, blend) = fixed(verdict.truth, 2), [fixed(limit, 2) for limit in verdict.limits]
    if s.dependence == 0:
        sentence = (
            f"Not here. The same things follow both Xs, so {NAMED_TD} is right to judge A by every walk through X."
        )
    else:
        sentence = (
            f"When states only look alike. {NAMED_TD} judges A by X, "
            "whose one value mixes both paths, so it settles at "
            f"{td} where the truth is {truth}. {NAMED_MONTE_CARLO} never asks what X is worth."
        )
    return Answer(
        sentence,
        [pictures],
        verdict=verdict,
        finding=f"{_BLEND} leans less on X as λ rises, and here it heads for {blend}. Monte Carlo and TD replay all "
        "their episodes until they settle.",
        onward=Onward("What if states must share a value?", "look_alike?alike_tab=groups"),
        methods=methods,
        equations=[LIMIT],
        numbers=[values],
    )


CROSSING = Tab(
    "crossing",
    "Crossing paths",
    "When does TD settle on the wrong answer?",
    show,
    [Alike.dependence, Alike.lam, Alike.episodes],
    [Alike.share, Alike.td_alpha, Alike.initial, Alike.runs, Alike.seed],
    topics="Markov property aliasing",
    presets=[
        Preset(
            "What if X really is one state?",
            f"Then X is Markov, and {NAMED_TD} is right. "
            f"Its learners also scatter less than {NAMED_MONTE_CARLO}'s, because "
            "every walk through X is evidence about A, wherever it began.",
            Alike.dependence.at(0.0),
            claim=lambda v: abs(v.limits[1] - v.truth) < 1e-9 and v.scatters[1] < v.scatters[0],
        ),
        Preset(
            "Can λ buy the truth back?",
            f"Yes. At λ = 1 the target of {_BLEND} is the whole return, with no estimate of X in it. "
            f"The price is that its learners scatter more than {NAMED_TD}'s.",
            Alike.dependence.at(0.8),
            Alike.lam.at(1.0),
            claim=lambda v: abs(v.limits[2] - v.truth) < 1e-9 and v.scatters[2] > v.scatters[1],
        ),
    ],
)
