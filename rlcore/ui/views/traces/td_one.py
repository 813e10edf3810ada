"""Accumulating TD(1) beside every-visit Monte Carlo."""

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import hue_of
from rlcore.charts.traces import divergence, moves_and_returns
from rlcore.tables.traces import MONTE_CARLO, TD_ONE, divergence_table, td_one_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.traces.settings import Traces
from rlcore.ui.views.traces.two_views import agreement
from rlcore.words import percent, short

_METHODS: list[rl.Method] = [rl.MonteCarlo("every", 0.1), rl.TDLambda(1.0)]
_HUES = dict(zip((MONTE_CARLO, TD_ONE), map(hue_of, _METHODS), strict=True))
_ALPHAS = tuple(round(0.1 * k, 1) for k in range(1, 11))
_RUNS, _EPISODES = 500, 10
_TIMINGS = {"saved_up": "Changes saved up until the end", "one_by_one": "Changes made one by one, as they really run"}
_MONTE_CARLO, _TD_ONE = (coloured(name, hue) for name, hue in zip(("Monte Carlo", TD_ONE), _HUES.values(), strict=True))


def show(s: Traces) -> Answer:
    moves = Call("moves", td_one_table, s.scene().as_argument, s.alpha)
    views = Call("views", rl.forward_backward, s.scene().as_argument, 1.0, s.alpha)
    pictures = [
        Picture(Call(f"{name}_chart", moves_and_returns, moves.as_argument, _HUES, name == "saved_up", title), title)
        for name, title in _TIMINGS.items()
    ]
    gap = float((views.result["online"] - views.result["monte_carlo"]).abs().max())
    return Answer(
        f"{_TD_ONE} means λ = 1, not one step. With all changes saved up until the end, it is exactly every-visit "
        f"{_MONTE_CARLO}: the TD errors after a visit add up to its return minus its estimate. Made one by one, "
        "they can part, as each revisit piles up a trace.",
        [pictures],
        finding=f"In this episode the real changes {agreement(gap)}. {_overshoot(moves.result)}",
        terms={"TD(1)": "TD(λ) at λ = 1, with accumulating traces."},
        onward=Onward("Which λ learns best?", "sweep?sweep_tab=Best+step+size&sweep_by=λ"),
        methods=_METHODS,
        numbers=[moves, views],
    )


def _divergence(s: Traces) -> Answer:
    sweeps = [
        Call(name, rl.sweep_alphas, s.walk(), _METHODS, alphas, _RUNS, _EPISODES, s.initial, s.seed).as_argument
        for name, alphas in (("sweep", _ALPHAS), ("chosen", (s.alpha,)))
    ]
    shares = Call("diverged", divergence_table, *sweeps)
    note = f"Of {_RUNS} runs, within {_EPISODES} episodes. Upright line: your α."
    monte_carlo, td = map(percent, shares.result.query("is_chosen")["diverged"])
    return Answer(
        "A run **diverges** when its overshoots feed each other, until its error is ten times the size of anything in "
        f"the problem. At α = {s.alpha:g}, {_TD_ONE} does so in **{td}** of runs, and {_MONTE_CARLO} in {monte_carlo}.",
        [[Picture(Call("diverged_chart", divergence, shares.as_argument, _HUES, note), "The share that diverge")]],
        numbers=[shares],
    )


def _overshoot(moves: pd.DataFrame) -> str:
    sentences, is_beyond = [], moves["beyond"] > 0.005
    if len(thrown := moves[is_beyond & ~moves["saved_up"]]):
        worst = thrown.iloc[thrown["beyond"].argmax()]
        end = short(worst["end"], 2 if abs(worst["end"]) < 100 else 0)
        sentences.append(
            f"One by one, only {_TD_ONE} overshoots: it throws {worst['state']} out to **{end}**, beyond any return "
            "that followed it."
        )
    if (is_beyond & moves["saved_up"]).any():
        sentences.append("Saved up, both overshoot, since every visit takes its step from the same old value.")
    return " ".join(sentences)
