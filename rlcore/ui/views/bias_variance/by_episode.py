"""Bias² and variance after every episode, and the two sources of TD's bias."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.error_parts import bias_by_source, direction_bars, parts_by_episode
from rlcore.charts.palette import hue_of
from rlcore.tables.error_parts import bias_sources, episode_parts, moments_of, step_directions, turning_points
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.bias_variance.settings import ALL_STATES, ERROR_PARTS, Bias
from rlcore.words import count, fixed, percent

_VISIBLE_ERROR, _VISIBLE_BIAS = 5e-5, 5e-4
_BOOTSTRAPPING = (
    " Bootstrapping spreads the lasting bias: TD copies from a neighbour that the same walk has just moved."
)


def show(s: Bias) -> Answer:
    walk, (monte_carlo, td), exact = s.walk(), s.methods(), s.exact(s.horizon)
    states = [k for k, name in enumerate(walk.state_names) if s.which in (name, ALL_STATES)]
    known = [call.as_argument if call else None for call in exact]
    parts = Call("parts", episode_parts, s.comparison(s.horizon).as_argument, known, states)
    points = Call("points", turning_points, parts.as_argument)
    own = points.result[points.result["method"] == td.name]

    # Biases of opposite signs would cancel in a mean over states, so one state stands for them.
    state = states[int(np.abs(walk.true_values()[states] - s.initial).round(9).argmax())]
    name, sources = walk.state_names[state], _sources(s, state)
    title = f"Its bias at {name}, for example" if s.which == ALL_STATES else "Its bias, in two parts"
    split = Call(
        "sources_chart", bias_by_source, sources.as_argument, hue_of(td), title, "Above 0: too high. Below: too low."
    )
    steps = Call("directions", step_directions, walk, state)
    directions = Call("directions_chart", direction_bars, steps.as_argument, f"Steps from {name}")
    pictures = [
        _error_picture(s, "td_chart", parts, td, bool(exact[1])),
        Picture(split, "The bias that TD has from its first guess, and from its latest steps"),
        Picture(directions, "Which way all steps go, and which way an episode's last one goes", 0.75),
    ]
    lasting = sources.result.query("source == 'latest steps'")["bias"].iloc[-1]
    return Answer(
        f"{named(td)}'s bias from its first guess fades with each visit. {_lasting(name, lasting, steps.result)} "
        f"{_dip(own, sources.result, bool(exact[1]))}",
        [pictures],
        finding=_finding(td, own, bool(exact[1])) + (_BOOTSTRAPPING if abs(lasting) >= _VISIBLE_BIAS else ""),
        onward=Onward("Can Monte Carlo be biased too?", "bias_variance?bias_tab=First+or+every+visit"),
        methods=[monte_carlo, td],
        equations=[ERROR_PARTS],
        numbers=[points, steps],
    )


def _monte_carlo(s: Bias, parts: Call[pd.DataFrame], points: pd.DataFrame, is_exact: bool) -> Answer:
    method = s.monte_carlo()
    picture = _error_picture(s, "monte_carlo_chart", parts, method, is_exact)
    why = " It takes one return an episode, so the order of the steps cannot bias it." if s.visits == "first" else ""
    return Answer(_finding(method, points[points["method"] == method.name], is_exact) + why, [[picture]])


def _error_picture(s: Bias, name: str, parts: Call[pd.DataFrame], method: rl.Method, is_exact: bool) -> Picture:
    note = "Calculated. Dots: a check by simulation." if is_exact else "Simulated."
    chart = Call(name, parts_by_episode, parts.as_argument, method.name, hue_of(method), min(0.25, 1 / s.horizon), note)
    return Picture(chart, f"Bias squared and variance by episode for {method.name}")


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


def _lasting(state: str, bias: float, directions: pd.DataFrame) -> str:
    usual, last = directions.query("direction == 'right'")["share"]
    if abs(bias) < _VISIBLE_BIAS:
        return f"A constant α can leave a second bias, but at {state} next to none shows."
    lasts = "A second bias lasts: a constant α weighs the latest steps most"
    if (last - usual) * bias < 1e-9:
        return f"{lasts}, and in a walk those are no fair sample."
    way = "right, to higher values" if bias > 0 else "left, to lower values"
    return f"{lasts}, and when a walk leaves {state} for the last time, it goes {way}, unusually often."


def _dip(points: pd.DataFrame, sources: pd.DataFrame, is_exact: bool) -> str:
    if not points["is_dip"].any():
        return "If the two cancel for a while, the error dips." + (" Here it shows no clear dip." if is_exact else "")
    dip, total = points["episode"].iloc[0], sources.query("source == 'sum'")["bias"]
    if total.iloc[0] * total.iloc[-1] < -1e-9:
        return f"The two cancel for a while, so the error dips at episode {dip}, then rises."
    return f"Here the error is lowest at episode {dip}, before variance has built up."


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
