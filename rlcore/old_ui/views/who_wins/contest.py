"""A map of who wins a fair contest, and the contest of one of its cells."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.experiments.contests import CONTEST_ALPHAS
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.canvas import Clicks
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DOTTED
from rlcore.old_ui.charts.walks import error_scale, mark_divergence
from rlcore.old_ui.controls import Settings, Steps, change
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import NEUTRAL, hue_of, named
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import BadInputError, fixed, listed
from rlcore.old_ui.walk_controls import method_of, step_label, walk_of

# The library's name for each setting that a map can cover, and its control.
SETTINGS = {
    "episodes": Steps("episodes", "Episodes", 10, (2, 5, 10, 30, 100)),
    "initial": Steps("initial", "Initial value", 0.5, (0.0, 0.25, 0.5, 0.75, 1.0)),
    "reward_noise": Steps("noise", "Reward noise", 0.0, (0.0, 0.05, 0.1, 0.3, 1.0)),
    "gamma": Steps("gamma", "Discount γ", 1.0, (0.5, 0.8, 0.9, 0.97, 1.0)),
    "n_states": Steps("states", "States", 5, (3, 5, 9, 13, 19)),
}
_BY_LABEL = {control.label: name for name, control in SETTINGS.items()}
EXTRAS = {"n-step TD": "n-step", "True online TD(λ)": "TD(λ)"}
_SHORT_NAMES = {"Monte Carlo": "MC", "TD(0)": "TD(0)"} | EXTRAS
_HEIGHT = 370


def _options(name: str) -> list[Any]:
    options = SETTINGS[name].options
    assert not callable(options)
    return list(options)


def show(s: Settings) -> Details:
    if s.across == s.up:
        raise BadInputError("Choose two different settings for the map to cover.")
    contenders = ["Monte Carlo", "TD(0)", *(name for name in EXTRAS if name in s.extras)]
    methods = [method_of(name, s, 0.1) for name in contenders]
    over = {name: _options(name) for name in (_BY_LABEL[s.up], _BY_LABEL[s.across])}
    # The map does not depend on the two settings that it covers, so they stay out of its cache key.
    rest = Settings(**vars(s) | {SETTINGS[name].name: SETTINGS[name].default for name in over})
    size = {"runs": s.runs, "episodes": rest.episodes, "initial": rest.initial, "seed": s.seed}
    call = Call("winners", rl.contest_map, walk_of(rest), methods, over, **size)
    cell = call.result.cases.index({name: getattr(s, SETTINGS[name].name) for name in over})
    contest, short_names = call.result.contests[cell], [_SHORT_NAMES[name] for name in contenders]

    left, right = st.columns(2)
    with left:
        clicks = Clicks(s.key("map"), partial(_open_case, s, call.result.cases))
        _map_plot(s, call.result, short_names, cell).draw("The winner for each pair of settings", clicks=clicks)
    with right:
        _case_plot(s, contest, short_names).draw("Each method's error against its step size, in the chosen case")
    st.markdown(_sentence(contest))
    return Details([rule_of(method) for method in methods], [call])


def _open_case(s: Settings, cases: list[dict[str, Any]], cell: int) -> None:
    change(s, **{SETTINGS[name].name: value for name, value in cases[cell].items()})


def _map_plot(s: Settings, winners: rl.ContestMap, names: list[str], chosen: int) -> Plot:
    x, y = (Axis.of_labels(label, [f"{v:g}" for v in _options(_BY_LABEL[label])]) for label in (s.across, s.up))
    plot = Plot(
        x, y, "Who wins, and by how much", "How far its error is below the runner-up's. Click a cell.", height=_HEIGHT
    )
    for cell, contest in enumerate(winners.contests):
        row, column = divmod(cell, len(x.labels))
        errors, (first, second, *_) = contest.scores.mean(axis=0), contest.ranking
        tip = ", ".join(f"{names[index]} {fixed(errors[index])}" for index in contest.ranking)
        if contest.winner is None:
            tied = [names[index] for index in (first, *contest.rivals)]
            text = "no clear\ndifference" if len(tied) == len(names) else "\n≈ ".join(tied)
            hue, lead, tip = NEUTRAL, 0.0, f"No clear winner: {tip}"
        else:
            hue, lead = hue_of(contest.methods[first]), 1 - errors[first] / errors[second]
            text = f"{names[first]}\nby {max(lead, 0.01):.0%}"
        plot.tiles(column, row, 0.025, hue=hue, opacity=0.1 + min(lead, 0.5), tip=tip, cell=cell)
        plot.texts.add(x=column, y=row, dy=-7.0 * text.count("\n"), text=text, cell=cell, halo=0, limit=0.16)
    row, column = divmod(chosen, len(x.labels))
    for dx, dy in (([-1, 1], [-1, -1]), ([-1, 1], [1, 1]), ([-1, -1], [-1, 1]), ([1, 1], [-1, 1])):
        plot.line("The chosen case", column + 0.47 * np.array(dx), row + 0.47 * np.array(dy), dot=-1, strokeWidth=2.5)
    return plot


def _case_plot(s: Settings, contest: rl.Contest, names: list[str]) -> Plot:
    x = Axis("Step size α (log scale)", CONTEST_ALPHAS[0], 1.0, log=True)
    y = Axis("RMS error", 0, 0.75 * error_scale(walk_of(s), s.initial))
    note = f"Mean over the episodes and {s.runs} runs. ● best α on other runs."
    plot = Plot(x, y, "The outlined case", note, height=_HEIGHT, gutter=60)
    for method, name, curve, score in zip(contest.methods, names, contest.curves, contest.scores.T, strict=True):
        hue = hue_of(method)
        plot.line(method.name, CONTEST_ALPHAS, curve, label=name, hue=hue)
        if method.alpha is None:
            plot.level(f"{name} at its best, with 1/N", score.mean(), hue=hue, dash=DOTTED, strokeWidth=2)
        else:
            tip = f"{method.name} at {step_label(method)}: {fixed(score.mean())}"
            plot.markers.add(x=method.alpha, y=min(score.mean(), y.high), hue=hue, size=110, tip=tip)
        if np.isinf(curve).any():
            mark_divergence(plot, CONTEST_ALPHAS[np.isinf(curve).argmax()], hue, f"{method.name} diverges from here")
    return plot


def _sentence(contest: rl.Contest) -> str:
    errors = contest.scores.mean(axis=0)
    entries = [
        f"{named(method)} ({step_label(method)}, error {fixed(error, 4)})"
        for method, error in zip(contest.methods, errors, strict=True)
    ]
    leader, *others = contest.ranking
    if contest.winner is None:
        return f"There is no clear difference between {listed(entries[k] for k in (leader, *contest.rivals))}."
    return f"Each at its own best step size, {entries[leader]} beats {listed(entries[k] for k in others)}."
