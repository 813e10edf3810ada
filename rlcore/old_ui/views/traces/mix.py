"""The λ-return of one step as a mix of n-step returns, and the advantage estimate that it gives."""

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.experiments.lambda_views import LambdaMix
from rlcore.old_ui import rules
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import value_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, ramp
from rlcore.old_ui.text import fixed, operand, percent
from rlcore.old_ui.views.traces.setup import draw_episode
from rlcore.old_ui.walk_controls import scene_of, walk_of

_MOST_LABELS = 12
_MOST_TERMS = 4
_HEIGHT = 290


def _mix_of(s: Settings) -> tuple[Call[LambdaMix], Axis]:
    scene = scene_of(s)
    call = Call("mix", rl.lambda_mix, scene.as_argument, step=s.step, lam=s.lam)
    draw_episode(scene.result, s.step)
    return call, Axis("Steps ahead n", 0.4, len(call.result.returns) + 0.6, format="d", whole=True)


def show(s: Settings) -> Details:
    call, x = _mix_of(s)
    mix, result = call.result, f"λ-return {fixed(call.result.lambda_return)}"
    n, hues = np.arange(len(mix.returns)) + 1, ramp(len(mix.returns))
    left, right = st.columns(2)
    with left:
        note = "The first is TD(0)'s target, and the last is Monte Carlo's."
        plot = Plot(
            x, value_axis(walk_of(s), s.initial, "Return"), f"The n-step returns from {mix.state}", note, height=_HEIGHT
        )
        texts = [fixed(value, 2) for value in mix.returns]
        plot.bars(n, mix.returns, hue=hues, tip=texts)
        if len(n) <= _MOST_LABELS:
            plot.texts.add(x=n, y=plot.y.drawable(0, 0), dy=-9, text=texts)
        plot.level(result, mix.lambda_return, hue=hue_of(rl.LambdaReturn()), dash=0, strokeWidth=2.5)
        plot.draw("Every n-step return, and the λ-return")
    with right:
        note = "Each is λ times the one before. The last takes all that is left."
        y = Axis("Weight", 0, 1.08, format=".0%")
        plot = Plot(x, y, f"Their weights, which sum to {mix.weights.sum():.0%}", note, height=_HEIGHT)
        texts = [f"{weight:.0%}" for weight in mix.weights]
        plot.bars(n, mix.weights, hue=hues, tip=texts)
        labelled = slice(None) if len(n) <= _MOST_LABELS else slice(None, None, len(n) - 1)
        plot.texts.add(x=n[labelled], y=mix.weights[labelled], dy=-8, text=texts[labelled])
        plot.draw("The weight that λ gives each n-step return")
    if len(n) == 1:
        st.markdown(f"The episode ends with this step, so every λ gives the same **{result}**.")
    else:
        st.markdown(
            f"At λ = {s.lam:g}, TD(0)'s target ({fixed(mix.returns[0])}) gets {percent(mix.weights[0])} of the weight "
            f"and the full return ({fixed(mix.returns[-1])}) gets {percent(mix.weights[-1])}. "
            f"The mix is the **{result}**."
        )
    return Details([rules.rule_of(rl.LambdaReturn(s.lam))], [call])


def show_onward(s: Settings) -> Details:
    call, x = _mix_of(s)
    mix, reach = call.result, 1.15 * np.abs(call.result.td_errors).max() or 1.0
    n, parts = np.arange(len(mix.returns)) + 1, mix.credits * mix.td_errors
    left, right = st.columns(2)
    with left:
        note = "Pale: each TD error ahead. Solid: faded by γλ for each step."
        plot = Plot(x, Axis("TD error", -reach, reach), "What the advantage adds up", note, height=_HEIGHT + 40)
        plot.bars(n, mix.td_errors, opacity=0.2, tip=[fixed(error) for error in mix.td_errors])
        plot.bars(n, parts, 0.55, hue=hue_of(rl.LambdaReturn()), tip=[fixed(part) for part in parts])
        plot.draw("The TD errors ahead, and their faded parts of the advantage")
    terms = [f"{fixed(c, 2)} × {operand(e, 3)}" for c, e in zip(mix.credits[:_MOST_TERMS], mix.td_errors, strict=False)]
    right.markdown(
        f":orange[**REINFORCE**] weighs an action by the Monte Carlo return: here **{fixed(mix.returns[-1])}**.\n\n"
        f":blue[**SARSA**] uses TD(0)'s target, here **{fixed(mix.returns[0])}**, with Q in place of V. "
        ":red[**Q-learning**] does the same with the highest Q of the next state.\n\n"
        ":yellow[**PPO**] uses generalised advantage estimation, the sum of the faded TD errors:\n\n"
        f"{' + '.join(terms + ['…'] * (len(n) > _MOST_TERMS))} = **{fixed(mix.advantage)}**\n\n"
        f"That is the frozen λ-return minus V({mix.state}):\n\n"
        f"{fixed(mix.lambda_return)} − {operand(mix.value, 3)} = **{fixed(mix.lambda_return - mix.value)}**"
    )
    return Details([rules.ADVANTAGE, rules.rule_of(rl.Sarsa()), rules.rule_of(rl.QLearning())], [call])
