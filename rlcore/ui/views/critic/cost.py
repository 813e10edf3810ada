"""The noise of a group's gradient, against the noise and bias of a critic's."""

from typing import NamedTuple

import pandas as pd

from rlcore.charts.gradient_cost import (
    CRITIC,
    GROUP,
    LAMBDAS,
    cost_table,
    curves_chart,
    curves_table,
    gradient_table,
    spread_chart,
    spread_table,
)
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.critic import EQUATIONS, TERMS, THE_CRITIC, THE_GROUP, Critic
from rlcore.words import percent


class Verdict(NamedTuple):
    best_lam: float
    # At that λ, against the group's.
    error_share: float
    noise_share: float
    bias_at_zero: float  # the critic's at λ = 0, as a share of the true gradient


def show(s: Critic) -> Answer:
    gradients = Call("gradients", gradient_table, s.cost_steps, s.cost_insight, s.batch, s.group)
    costs = Call("costs", cost_table, gradients.as_argument)
    verdict, pictures = _verdict(costs.result), []
    for method, hue in ((GROUP, MONTE_CARLO), (CRITIC, TD)):
        table = Call(f"{method}_steps", spread_table, gradients.as_argument, costs.as_argument, method)
        chart = Call(f"{method}_chart", spread_chart, table.as_argument, hue, method == CRITIC)
        pictures.append(Picture(chart, f"The {method}'s estimate of each step's gradient, and its noise"))
    curves = Call("curves", curves_table, costs.as_argument, f"Least error: λ = {verdict.best_lam:g}")
    pictures.append(Picture(Call("cost_chart", curves_chart, curves.as_argument), "Noise and bias against λ", 1.15))

    trade = (
        f"but it sees {percent(s.cost_insight)} of a step's effect. The rest comes from the last step, fading by λ"
        if verdict.bias_at_zero
        else "and one that sees everything is correct on average too"
    )
    return Answer(
        f"The {THE_GROUP}'s lesson for each step is correct on average, but noisy. "
        f"The {THE_CRITIC}'s is steadier, {trade}.",
        [pictures],
        verdict=verdict,
        scrubber=Scrubber("λ", [f"{lam:g}" for lam in LAMBDAS], LAMBDAS.index(verdict.best_lam), frame_ms=None),
        finding="This toy's group leaves a walk's own reward out of the mean, as RLOO does. "
        "GRPO counts it, and divides by the spread.",
        terms=TERMS,
        onward=Onward("How does λ blend the returns of every n?", "traces?traces_tab=blend"),
        equations=EQUATIONS,
        numbers=[costs],
    )


def _verdict(costs: pd.DataFrame) -> Verdict:
    critic, group = costs[costs["method"] == CRITIC], costs[costs["method"] == GROUP].iloc[0]
    best = critic.iloc[int(critic["error"].argmin())]
    shares = best["error"] / group["error"], best["noise"] / group["noise"]
    return Verdict(LAMBDAS[best["frame"]], *shares, round(critic["bias"].iloc[0], 9))


COST = Tab(
    "cost",
    "Noise and bias",
    "Critic or group: what does each cost?",
    show,
    [Critic.cost_steps, Critic.cost_insight, Critic.batch],
    [Critic.group],
    presets=[
        Preset(
            "What does a good critic buy?",
            f"It removes most of the {THE_GROUP}'s noise, with no bias. At λ = 0 the {THE_CRITIC} judges each step by "
            "its own swing, so the luck of all the other steps drops out.",
            Critic.cost_insight.at(1.0),
            claim=lambda verdict: verdict.best_lam == 0 == verdict.bias_at_zero and verdict.noise_share < 0.5,
        ),
        Preset(
            "What if answers are long and the critic is blind?",
            "Then λ must be near 1. The reward fades by λ with each step back, so at a smaller λ the early steps "
            f"learn almost nothing. The {THE_CRITIC} is now little better than the {THE_GROUP}.",
            Critic.cost_insight.at(0.0),
            Critic.cost_steps.at(101),
            Critic.batch.at(4096),
            claim=lambda verdict: verdict.best_lam >= 0.99 and verdict.error_share > 0.8,
        ),
    ],
)
