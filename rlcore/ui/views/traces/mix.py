"""The λ-return of one step as a mix of n-step returns, and the advantage estimate that it gives."""

import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.charts.mix import faded_errors, n_step_returns, path_strip, weights
from rlcore.charts.palette import GREEN, MONTE_CARLO, TD, YELLOW
from rlcore.experiments.lambda_views import LambdaMix
from rlcore.tables.traces import ALL_STEPS, ONE_STEP, SOME_STEPS, mix_table, path_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.traces.settings import Traces
from rlcore.ui.walk_settings import value_span
from rlcore.words import operand, short

_HUES = {ONE_STEP: TD, SOME_STEPS: GREEN, ALL_STEPS: MONTE_CARLO}
_LAMBDA_RETURN = coloured("λ-return", YELLOW)
_ADVANTAGE = r"\hat A_t = \sum_k (\gamma\lambda)^k \delta_{t+k} = G_t^\lambda - V(S_t)"
_MOST_TERMS = 4


def blend(s: Traces) -> Answer:
    mix, table = _mix(s)
    rows, span = table.result, value_span(s.walk(), s.initial)
    first, last = rows.iloc[0], rows.iloc[-1]
    returns = Call(
        "returns_chart", n_step_returns, table.as_argument, _HUES, span, f"Every n-step return from {mix.state}"
    )
    shares = Call("weights_chart", weights, table.as_argument, _HUES)
    cause = (
        f"{coloured('n-step TD', GREEN)} picks one n. The {_LAMBDA_RETURN} averages over every n, with weights "
        "that shrink by a factor of λ at each step. "
    )
    if len(rows) == 1:
        cause += "Here the episode ends with this step, so there is only one return, whatever λ is."
    elif s.lam == 1:
        cause += "At λ = 1 all the weight passes to the full return, which is Monte Carlo's target."
    elif s.lam == 0:
        cause += "At λ = 0 all the weight stays on n = 1, which is TD(0)'s target."
    else:
        cause += (
            f"Here the mean n is **{short(first['mean_n'], 1)}**. "
            f"If the episode never ended, it would be 1/(1 − λ) = {short(1 / (1 - s.lam), 1)}."
        )
    return Answer(
        cause,
        [
            [
                Picture(shares, "The weight that λ gives each n-step return"),
                Picture(returns, "Each n-step return, and the λ-return", 1.15),
            ]
        ],
        finding=(
            f"TD(0)'s target, {short(mix.returns[0], 3)}, gets "
            f"{first['weight_label']} of the weight, and the full return, "
            f"{short(mix.returns[-1], 3)}, gets {last['weight_label']}. "
        )
        * (len(rows) > 1)
        + f"The {_LAMBDA_RETURN} is **{short(mix.lambda_return, 3)}**.",
        onward=Onward("How can it do that without waiting for the end?", "traces?traces_tab=Traces"),
        methods=[rl.LambdaReturn(s.lam)],
        numbers=[table],
    )


def advantage(s: Traces) -> Answer:
    mix, table = _mix(s)
    terms = [f"{short(c, 2)} × {operand(e, 3)}" for c, e in zip(mix.credits[:_MOST_TERMS], mix.td_errors, strict=False)]
    heirs = (
        f":orange[**REINFORCE**] weighs an action by the Monte Carlo return: here **{short(mix.returns[-1], 3)}**.\n\n"
        f":blue[**SARSA**] uses TD(0)'s target, here **{short(mix.returns[0], 3)}**, with Q in place of V. "
        ":red[**Q-learning**] does the same with the highest Q of the next state.\n\n"
        ":yellow[**PPO**] uses generalised advantage estimation, the sum of the faded TD errors:\n\n"
        f"{' + '.join(terms + ['…'] * (len(mix.returns) > _MOST_TERMS))} = **{short(mix.advantage, 3)}**\n\n"
        f"That is the λ-return minus V({mix.state}):\n\n"
        f"{short(mix.lambda_return, 3)} − {operand(mix.value, 3)} = **{short(mix.lambda_return - mix.value, 3)}**"
    )
    picture = Picture(
        Call("errors_chart", faded_errors, table.as_argument), "The TD errors ahead, and their faded parts", 1.3
    )
    return Answer(
        "Deep methods such as PPO score a step by its **advantage**: the TD errors ahead, the later ones faded. "
        f"The estimates in between cancel, so the sum is the {_LAMBDA_RETURN} minus the estimate: the same dial from "
        "TD to Monte Carlo.",
        [[picture, lambda: st.markdown(heirs)]],
        terms={"Advantage": "how much better a step turned out than its state's estimate."},
        onward=Onward("What changes when the learner also acts?", "cliff?cliff_tab=Routes"),
        methods=[rl.Sarsa(), rl.QLearning()],
        equations=[("Generalised advantage", _ADVANTAGE)],
        numbers=[table],
    )


def _mix(s: Traces) -> tuple[LambdaMix, Call[pd.DataFrame]]:
    mix = Call("mix", rl.lambda_mix, s.scene().as_argument, step=s.step, lam=s.lam)
    return mix.result, Call("returns", mix_table, mix.as_argument)


def _path(s: Traces) -> Picture:
    table = Call("path", path_table, s.scene().as_argument, s.step)
    return Picture(Call("path_chart", path_strip, table.as_argument), "The episode's states and rewards")
