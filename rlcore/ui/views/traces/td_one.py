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


def show(s: Traces) -> Answer:
    moves = Call("moves", td_one_table, s.scene().as_argument, s.alpha)
    views = Call("views", rl.forward_backward, s.scene().as_argument, 1.0, s.alpha)
    sweep = Call(
        "sweep",
        rl.sweep_alphas,
        s.walk(),
        _METHODS,
        _ALPHAS,
        runs=_RUNS,
        episodes=_EPISODES,
        initial=s.initial,
        seed=s.seed,
    )
    shares = Call("diverged", divergence_table, sweep.as_argument)
    note = f"Of {_RUNS} runs, within {_EPISODES} episodes."
    pictures = [
        Picture(
            Call("moves_chart", moves_and_returns, moves.as_argument, _HUES),
            "Each value before and after the episode",
            1.3,
        ),
        Picture(Call("diverged_chart", divergence, shares.as_argument, _HUES, note), "The share of runs that diverge"),
    ]
    monte_carlo, td = coloured("Monte Carlo", _HUES[MONTE_CARLO]), coloured(TD_ONE, _HUES[TD_ONE])
    gap = float((views.result["online"] - views.result["monte_carlo"]).abs().max())
    at_half = sweep.result.diverged[:, _ALPHAS.index(0.5)]
    return Answer(
        "Only if all changes are saved up until the end. As they really run, "
        f"{monte_carlo} moves part of the way to each return and "
        f"never passes it. {td} piles up a trace at each revisit, which "
        f"multiplies its step. {_overshoot(moves.result, gap)}",
        [pictures],
        finding=f"On this episode they {agreement(gap)}. At α = 0.5, {td} "
        f"diverges in {percent(at_half[1])} of runs, and "
        f"{monte_carlo} in {percent(at_half[0])}. With the changes saved up, a "
        "visit's TD errors add up to its return minus its "
        "estimate, so the two make the same update.",
        terms=[
            ("TD(1)", "TD(λ) at λ = 1, with accumulating traces."),
            ("Diverge", "the error grows to ten times the size of anything in the problem."),
        ],
        onward=Onward("Which λ learns best?", "sweep?sweep_tab=Best+step+size&sweep_by=λ"),
        methods=_METHODS,
        numbers=[moves, views, shares],
    )


def _overshoot(moves: pd.DataFrame, gap: float) -> str:
    worst = moves.iloc[moves["beyond"].argmax()]
    if worst["beyond"] > 0.005:
        return (
            f"Here that throws {worst['state']} out to "
            f"**{short(worst['end'], 2)}**, beyond any return that followed it."
        )
    if gap < 1e-9:
        return "Here they happen to agree."
    return "Here it does not overshoot: try a larger α or a longer episode."
