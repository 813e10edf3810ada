"""Several look-aheads at one step size, as learning goes on."""

from typing import NamedTuple

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.charts.learner_lines import TRACKS, tracks_chart, tracks_table
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.race import race_chart
from rlcore.charts.sweeps import family_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.sweep import Sweep
from rlcore.ui.views.sweep.families import labelled
from rlcore.ui.walk_settings import LAMBDA_METHODS, WORLD, value_span

NS = (1, 2, 4, 8, 16)
LAMBDAS = (0.0, 0.2, 0.5, 0.8, 1.0)
_EARLY = 0.1  # of the episodes
_CLEARLY = 1.25  # times as much


class Verdict(NamedTuple):
    """A leader is an index into NS or LAMBDAS, or None if some runs of every method have diverged."""

    early: int | None
    late: int | None
    level: tuple[int, ...]  # the late leader, and those that it does not clearly beat
    long_diverges: bool  # in some runs
    # These two compare the longest look with the shortest, at the state that is drawn.
    long_starts_sooner: bool
    long_scatters: bool


def show(s: Sweep) -> Answer:
    walk, mixed = s.walk(n_states=s.curve_states), LAMBDA_METHODS[s.method].with_step_size(s.alpha)
    methods = [*(rl.NStepTD(n, s.alpha) for n in NS), *(mixed.looking_ahead(s.n, lam) for lam in LAMBDAS)]
    episodes, initial, truth = s.curve_episodes, s.curve_initial, walk.true_values()
    comparison = Call("comparison", rl.compare, walk, methods, s.curve_runs, episodes, initial, seed=s.seed)
    first, values = (0, NS) if s.by == "n" else (len(NS), LAMBDAS)
    labels, shades = labelled(s.by, values), look_ahead_hues(s.by, (f"{value:g}" for value in values)).values()
    hues, span = dict(zip(labels, shades, strict=True)), value_span(walk, initial)
    # Halfway to the end at which the first guess is further off.
    state = max(walk.n_states * 3 // 4, walk.n_states // 4, key=lambda k: round(abs(float(truth[k]) - initial), 9))
    verdict, true_value = _verdict(comparison.result, first, state, initial), float(truth[state])

    top = round((span[1] - span[0]) / 4, 3)
    around = min(initial, round(true_value - top, 2)), max(initial, round(true_value + top, 2))
    pictures = []
    looks = {
        "shortest": (0, ["slower"] * verdict.long_starts_sooner + ["steadier"] * verdict.long_scatters),
        "longest": (len(labels) - 1, ["quicker"] * verdict.long_starts_sooner + ["noisier"] * verdict.long_scatters),
    }
    for name, (index, traits) in looks.items():
        label, method = labels[index], methods[first + index]
        few = Call(name, rl.predict, walk, method, TRACKS, episodes, initial, s.seed)
        title = f"{label}: {' and '.join(traits)}" if traits else label
        tracks = Call(f"{name}_learners", tracks_table, few.as_argument, true_value, state, title)
        chart = Call(f"{name}_chart", tracks_chart, tracks.as_argument, hues[label], around, index == 0)
        pictures.append(Picture(chart, f"The estimates of one state by {TRACKS} learners with {label}"))
    title = "Some runs diverge" if verdict.late is None else f"{labels[verdict.late]} ends lowest"
    title = _who_ends_lowest(verdict, labels) if len(verdict.level) > 1 else title
    errors = Call("errors", family_errors, comparison.as_argument, first, labels, title, top)
    chart = Call("error_chart", race_chart, errors.as_argument, hues, top)
    sooner = f" {labels[-1]} carries rewards further back than {labels[0]}, so it starts sooner."
    subject = "But it" if verdict.long_starts_sooner else labels[-1]
    noisier = f" {subject} takes in more luck, so its learners scatter."
    lost = f" With {labels[-1]}, this step size is too large, and some runs diverge."
    return Answer(
        _who_leads(verdict, [f"**{label}**" for label in labels])
        + sooner * verdict.long_starts_sooner
        + noisier * verdict.long_scatters
        + lost * verdict.long_diverges,
        [[*pictures, Picture(chart, f"The error of each {s.by} as it learns", 1.25)]],
        verdict=verdict,
        finding="All use the same walks and step size. On this tab, the left end pays 0.",
        onward=Onward("How does λ blend the returns?", "traces?traces_tab=blend"),
        methods=[methods[first + 2]],
    )


def _verdict(comparison: rl.Comparison, first: int, state: int, initial: float) -> Verdict:
    summaries, early = comparison.summaries[first : first + len(NS)], max(1, round(_EARLY * comparison.episodes[-1]))
    errors = np.array([summary.rmse[:, [early, -1]].mean(axis=0) for summary in summaries]).T
    leaders = [int(row.argmin()) if np.isfinite(row).any() else None for row in errors]
    shortest, longest = summaries[0].moments, summaries[-1].moments
    moved = [(each.mean[early, state] - initial) * (each.truth[state] - initial) for each in (shortest, longest)]
    variances = shortest.variance[-1, state], longest.variance[-1, state]
    is_sooner, scatters = moved[1] > _CLEARLY * abs(moved[0]), variances[1] > _CLEARLY**2 * variances[0]
    finite = {k: each.rmse[:, -1] for k, each in enumerate(summaries) if np.isfinite(errors[1, k])}
    level = tuple(k for k, last in finite.items() if not stats.clear_sign(last - finite[leaders[1] or 0]))
    return Verdict(leaders[0], leaders[1], level, summaries[-1].diverged > 0, bool(is_sooner), bool(scatters))


def _who_ends_lowest(verdict: Verdict, names: list[str]) -> str:
    level = " and ".join(names[k] for k in verdict.level) if len(verdict.level) == 2 else "Several"
    return f"{level} end in a tie"


def _who_leads(verdict: Verdict, names: list[str]) -> str:
    if verdict.early is None or verdict.late is None:
        return "At this step size, some runs diverge with every look-ahead."
    if len(verdict.level) > 1:
        return f"{names[verdict.early]} leads early on. {_who_ends_lowest(verdict, names)}."
    if verdict.early == verdict.late:
        return f"{names[verdict.late]} leads both early on and at the end."
    return f"{names[verdict.early]} leads early on, and {names[verdict.late]} at the end."


CURVES = Tab(
    "curves",
    "As learning goes on",
    "Which look-ahead leads as learning goes on?",
    show,
    [Sweep.by, Sweep.alpha, Sweep.curve_episodes],
    [Sweep.curve_states, Sweep.method, *WORLD, Sweep.curve_initial, Sweep.curve_runs, Sweep.seed],
    presets=[
        Preset(
            "Who wins in the long run?",
            "The shortest look. Once the first guess has worn off, only scatter is left, and one step has the least.",
            Sweep.curve_episodes.at(500),
            claim=lambda verdict: verdict.late == 0 and verdict.long_scatters,
        ),
        Preset(
            "What if the step size is tiny?",
            "Then the longest look leads. A tiny step averages its luck away, "
            "so all that matters is how soon it leaves the first guess.",
            Sweep.alpha.at(0.01),
            claim=lambda verdict: verdict.late == len(NS) - 1 and verdict.long_starts_sooner,
        ),
    ],
)
