"""The λ-return of one step, as a blend of its n-step returns."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.episode_axis import path_table
from rlcore.charts.mix import mix_table, returns_chart, weights_chart
from rlcore.charts.palette import YELLOW
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.traces import SETUP, Traces
from rlcore.ui.walk_settings import value_span


class Verdict(NamedTuple):
    one_step: float  # the weight on TD's target
    full: float  # the weight on Monte Carlo's


def show(s: Traces) -> Answer:
    mix = Call("mix", rl.lambda_mix, s.scene().as_argument, step=s.step, lam=s.lam)
    table, path = Call("returns", mix_table, mix.as_argument), Call("path", path_table, s.scene().as_argument, s.step)
    returns = Call("returns_chart", returns_chart, table.as_argument, path.as_argument, value_span(s.walk(), s.initial))
    shares = Call("weights_chart", weights_chart, table.as_argument, path.as_argument)
    weights, state = mix.result.weights, mix.result.state
    return Answer(
        f"The {coloured('λ-return', YELLOW)} is their weighted average. Each return gets λ times the weight of the one "
        "before, and the full return takes what is left.",
        [[Picture(returns, "Each n-step return, and the λ-return")], [Picture(shares, "The weight of each return")]],
        verdict=Verdict(float(weights[0]), float(weights[-1])),
        finding=f"An n-step return from {state} takes n real rewards, and then the estimate of the state reached."
        + " Here the episode ends after one step, so there is only one." * (len(weights) == 1),
        onward=Onward("How can it learn without waiting for the end?", "traces?traces_tab=traces"),
        methods=[rl.LambdaReturn(s.lam)],
        numbers=[table],
    )


BLEND = Tab(
    "blend",
    "The λ-return",
    "How does λ blend the returns of every n?",
    show,
    [Traces.lam, Traces.steps, Traces.step],
    SETUP,
    presets=[
        Preset(
            "Which return is left at λ = 0?",
            "Only the one-step return, which is TD's target. Each later weight is λ times the one before, so it is 0.",
            Traces.lam.at(0.0),
            claim=lambda verdict: verdict == (1, 0),
        ),
        Preset(
            "Which return is left at λ = 1?",
            "Only the full return, which is Monte Carlo's target. The first weight is 1 − λ, "
            "so the shorter returns get nothing.",
            Traces.lam.at(1.0),
            claim=lambda verdict: verdict == (0, 1),
        ),
    ],
    elsewhere=[Onward("Where does λ turn up in deep RL?", "critic?critic_tab=credit")],
)
