"""Bias² and variance after every episode, and the two sources of TD's bias."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.error_parts import bias_by_source, parts_by_episode
from rlcore.charts.palette import hue_of
from rlcore.tables.error_parts import bias_sources, episode_parts, moments_of, turning_points
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.bias_variance.settings import ALL_STATES, ERROR_PARTS, Bias
from rlcore.words import count, fixed, percent

_VISIBLE_ERROR = 5e-5


def show(s: Bias) -> Answer:
    walk, methods, comparison, exact = s.walk(), s.methods(), s.comparison(s.horizon), s.exact(s.horizon)
    states = [k for k, name in enumerate(walk.state_names) if s.which in (name, ALL_STATES)]
    known = [call.as_argument if call else None for call in exact]
    parts = Call("parts", episode_parts, comparison.as_argument, known, states)
    points, top = Call("points", turning_points, parts.as_argument), min(0.25, 1 / s.horizon)
    pictures = []
    for name, method, is_exact in zip(("monte_carlo_chart", "td_chart"), methods, exact, strict=True):
        note = f"Exact. Dots: {s.runs:,} simulated runs." if is_exact else f"Simulated, {s.runs:,} runs."
        chart = Call(name, parts_by_episode, parts.as_argument, method.name, hue_of(method), top, note)
        pictures.append(Picture(chart, f"Bias squared and variance by episode for {method.name}"))

    # Biases of opposite signs would cancel in a mean over states, so one state stands for them.
    state = states[int(np.abs(walk.true_values()[states] - s.initial).round(9).argmax())]
    sources, td = _sources(s, state), methods[1]
    title, note = f"{td.name}'s bias at {walk.state_names[state]}, in two parts", "Above 0: too high. Below: too low."
    chart = Call("sources_chart", bias_by_source, sources.as_argument, hue_of(td), title, note)
    rows = [points.result[points.result["method"] == method.name] for method in methods]
    return Answer(
        _cause(named(td), rows[1], sources.result, bool(exact[1])),
        [[*pictures, Picture(chart, "The bias that TD has from its first guess, and from bootstrapping")]],
        finding=" ".join(map(_finding, methods, rows, map(bool, exact))),
        onward=Onward("Can Monte Carlo be biased too?", "bias_variance?bias_tab=First+or+every+visit"),
        methods=methods,
        equations=[ERROR_PARTS],
        numbers=[points],
    )


def _sources(s: Bias, state: int) -> Call[pd.DataFrame]:
    walk, td = s.walk(), s.methods()[1]
    truth = Call("truth", rl.RandomWalk.true_values, walk).as_argument
    if exact := s.exact(s.horizon)[1]:
        unguessed = Call("from_truth", rl.exact_moments, walk, td, s.horizon, truth)
        return Call("sources", bias_sources, exact.as_argument, unguessed.as_argument, state)
    again = Call("again", rl.compare, walk, [td], s.runs, s.horizon, truth, seed=s.seed)
    from_guess = Call("from_guess", moments_of, s.comparison(s.horizon).as_argument, 1)
    from_truth = Call("from_truth", moments_of, again.as_argument)
    return Call("sources", bias_sources, from_guess.as_argument, from_truth.as_argument, state)


def _cause(td: str, points: pd.DataFrame, sources: pd.DataFrame, is_exact: bool) -> str:
    two = f"{td} has two biases: one from its first guess, which fades, and one that bootstrapping builds up."
    if not points["is_dip"].any():
        verdict = " Here it shows no clear dip." if is_exact else ""
        return f"{two} If they pull opposite ways they cancel for a while, and the error dips.{verdict}"
    dip, total = points["episode"].iloc[0], sources[sources["source"] == "sum"]["bias"]
    if total.iloc[0] * total.iloc[-1] < -1e-9:
        return f"{two} They pull opposite ways and cancel for a while, so the error dips at episode {dip}, then rises."
    return (
        f"{two} Here the error is lowest at episode {dip}, when the first has faded and variance has yet to build up."
    )


def _finding(method: rl.Method, points: pd.DataFrame, is_exact: bool) -> str:
    lowest, last = points.iloc[0], points.iloc[-1]
    error = last["mean_squared_error"]
    sentence = f"After {count(last['episode'], 'episode')}, {named(method)}'s mean squared error is "
    sentence += fixed(error, 4) if is_exact else f"about {fixed(error, 4)} (simulated)"
    if error >= _VISIBLE_ERROR:
        sentence += f", and {percent(round(last['bias_squared'] / error, 9))} of it is bias²"
    if lowest["is_dip"]:
        sentence += f". It was lowest, {fixed(lowest['mean_squared_error'], 4)}, at episode {lowest['episode']}"
        sentence += ", and rose again"
    return f"{sentence}."
