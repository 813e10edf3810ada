"""The returns of typed episodes, worked by hand in two ways, and their averages."""

import numpy as np
import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import MONTE_CARLO
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import count, operand, plain, short
from rlcore.old_ui.views.one_episode.arithmetic import brief
from rlcore.old_ui.views.one_episode.typed import log_of

_MOST_ROWS = 200
_MOST_TERMS = 8


def show(s: Settings) -> Details:
    log, gamma = log_of(s), s.typed_gamma
    visits = Call("visits", rl.visit_returns, log.as_argument, gamma=gamma)
    methods: list[rl.Method] = [rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    worked = Call("worked", rl.work_through, log.as_argument, methods, gamma=gamma)
    episode, rows = log.result.episodes[s.number - 1], visits.result.query(f"episode == {s.number - 1}")

    st.dataframe(_by_hand(episode, rows, gamma), hide_index=True, alt="Each return, summed directly and backwards")
    if len(episode) > _MOST_ROWS:
        st.markdown(f"The first {_MOST_ROWS} of {len(episode):,} steps. The CSV below has them all.")
    names, (first, every) = log.result.state_names, worked.result.values
    state = int(np.abs(first - every).argmax())
    left, right = st.columns(2)
    with left:
        table = pd.DataFrame({"State": names, "First-visit": first, "Every-visit": every})
        st.dataframe(table, hide_index=True, alt="First-visit beside every-visit values")
        same = short(first[state]) == short(every[state])
        st.markdown(
            "First-visit and every-visit give the same values here."
            if same
            else f"They differ most at **{plain(brief(names[state]))}**: first-visit counts one return an episode "
            f"and gets {short(first[state])}, and every-visit counts them all and gets {short(every[state])}."
        )
    with right:
        busiest = visits.result["state"].value_counts().index[0] if same else names[state]
        _draw_mean(visits.result[visits.result["state"] == busiest], brief(str(busiest)))
    return Details([rule_of(method) for method in methods], [visits, worked])


def _by_hand(episode: rl.Episode, rows: pd.DataFrame, gamma: float) -> pd.DataFrame:
    returns, table = [*rows["return"], 0.0], []
    for t, (state, is_first) in enumerate(zip(rows["state"][:_MOST_ROWS], rows["first"], strict=False)):
        rewards = episode.rewards[t : t + _MOST_TERMS]
        terms = [
            operand(r) if gamma == 1 or k == 0 else f"{short(gamma**k)} × {operand(r)}" for k, r in enumerate(rewards)
        ]
        direct = " + ".join(terms + ["…"] * (t + _MOST_TERMS < len(episode)))
        backwards = f"{short(rewards[0])} + {gamma:g} × {operand(returns[t + 1])}"
        table.append(
            {
                "State": state,
                "Visit": "first" if is_first else "revisit",
                "Direct sum": f"{direct} = {short(episode.discounted_rewards(gamma, t).sum())}",
                "Backwards: G = R + γG′": f"{backwards} = {short(returns[t])}",
            }
        )
    return pd.DataFrame(table)


def _draw_mean(visits: pd.DataFrame, name: str) -> None:
    returns, number = visits["return"].to_numpy(), np.arange(len(visits)) + 1
    margin = 0.15 * np.ptp(returns) or 1.0
    x = Axis("Visit", 0.5, len(returns) + 0.5, format=",d", whole=True)
    y = Axis("Return", returns.min() - margin, returns.max() + margin)
    note = "Line: V ← V + (G − V) / N. Dots on it: the plain average."
    plot = Plot(x, y, f"The mean of {name}'s {count(len(returns), 'return')}", note, height=250)
    plot.bars(number[:_MOST_ROWS], returns[:_MOST_ROWS], 0.5, opacity=0.2, tip=[short(g) for g in returns[:_MOST_ROWS]])
    plot.line("Running mean", number, visits["running_mean"], hue=MONTE_CARLO)
    plot.line("Plain average", number, visits["average"], strokeWidth=0.0, dot=45)
    plot.draw("The running mean of a state's returns beside their plain average")
