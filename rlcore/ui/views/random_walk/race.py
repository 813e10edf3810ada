"""Monte Carlo beside TD: their estimates, and their error by episode."""

from collections.abc import Sequence

import streamlit as st

import rlcore as rl
from rlcore.experiments.predict import Summary
from rlcore.ui.calls import Call
from rlcore.ui.charts.plot import Plot
from rlcore.ui.charts.walks import SPREAD_NOTE, add_error_curve, draw_estimates, draw_walk, episode_axis, error_axis
from rlcore.ui.controls import Settings
from rlcore.ui.details import Details
from rlcore.ui.palette import named
from rlcore.ui.rules import rule_of
from rlcore.ui.views.verdicts import at_the_end, overtaking
from rlcore.ui.walk_controls import method_of, monte_carlo_of, walk_of


def show(s: Settings) -> Details:
    draw_walk(walk_of(s))
    return _race(s, [monte_carlo_of(s), method_of(s.td, s, s.td_alpha)])


def show_batch(s: Settings) -> Details:
    st.markdown(
        "After each episode, both methods replay all the episodes so far until their values settle, so no step "
        "size is involved. Monte Carlo settles on the mean return, and TD on the values of the observed transitions."
    )
    return _race(s, [rl.BatchMonteCarlo(s.batch_visits), rl.BatchTD()])


def _has_levelled_off(summary: Summary) -> bool:
    """Under a tenth of its gain came in the second half. A method that is merely slow gains throughout."""
    start, middle, end = summary.rmse[:, [0, summary.rmse.shape[1] // 2, -1]].mean(axis=0).tolist()
    return bool(middle - end < 0.1 * (start - end))


def _race(s: Settings, methods: Sequence[rl.Method]) -> Details:
    walk = walk_of(s)
    call = Call("comparison", rl.compare, walk, methods, s.runs, episodes=s.episodes, initial=s.initial, seed=s.seed)
    monte_carlo, td = summaries = call.result.summaries
    left, right = st.columns(2)
    with left:
        draw_estimates(walk, summaries, s.initial)
    with right:
        axes = episode_axis(s.episodes), error_axis(walk, s.initial, s.episodes)
        plot = Plot(*axes, "Error by episode", SPREAD_NOTE, gutter=84)
        add_error_curve(plot, monte_carlo, "Monte Carlo", spread=True)
        add_error_curve(plot, td, "TD", spread=True)
        plot.draw("Each method's error by episode")

    sentence = at_the_end(summaries)
    if crossed := overtaking(monte_carlo, td):
        early, since, episode = crossed
        lead = "early" if since == 1 else f"from episode {since}"
        sentence = f"{named(early.method)} leads {lead}, and the curves cross near episode {episode}. {sentence}"
        if early is td and methods[0] == rl.MonteCarlo(s.visits, alpha=None) and _has_levelled_off(td):
            sentence += (
                " TD's constant step size causes the crossing: it keeps chasing the latest episodes, "
                "while Monte Carlo's 1/N settles."
            )
    st.markdown(sentence)
    return Details([rule_of(method) for method in methods], [call])
