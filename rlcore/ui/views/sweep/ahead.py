"""How far to look ahead: learners with a short, a middle and a long look, and the error of each at every step size."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import rlcore as rl
from rlcore.charts.learner_lines import (
    LEARNERS,
    SCATTERED,
    SLOW,
    profile_shapes,
    profiles_chart,
    profiles_table,
    three_walks,
)
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import MONTE_CARLO, NEUTRAL, TD, hue_of
from rlcore.charts.sweeps import ranking_chart, ranking_table, step_size_chart, step_size_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep import Sweep
from rlcore.ui.views.sweep.families import LAMBDAS, NS, Families, Family, swept
from rlcore.ui.walk_settings import LAMBDA_METHODS, WORLD, value_span
from rlcore.words import short

_SMALLEST_ALPHA = 0.002
_EARLY = 0.7  # the learners are drawn after the episodes to this power, while the first guess still shows
_CLEARLY = 1.25  # times as much
_ONWARD = Onward("How does λ relate to n?", "sweep?sweep_tab=lambda")
_MEANINGS = {
    "n": "A target takes n real rewards, and then trusts the estimate of the state reached.",
    "λ": "A larger λ gives more weight to the targets that look far ahead.",
}


class Verdict(NamedTuple):
    best: float  # the n or λ with the least error, each at its own best step size
    alpha: float  # that step size, which is 0 if nothing beats the first guess
    is_clear: bool  # it clearly beats the shortest look and the longest, or the other of them
    is_middle: bool  # it is clear, and is neither of those
    monte_carlo_wins: bool  # first-visit Monte Carlo clearly beats it
    long_needs_small_step: bool  # the longest look's best step size is below the shortest's
    some_diverge: bool  # at some step size
    # These are judged on the learners, where they are drawn.
    short_is_slow: bool = False
    long_scatters: bool = False
    long_diverges: bool = False


def show(s: Sweep) -> Answer:
    families = swept(s)
    family, values = (families.by_n, NS) if s.by == "n" else (families.by_lambda, LAMBDAS)
    alphas, rivals, last = family.best.result["alpha"], families.monte_carlo, len(values) - 1
    is_clear = all(family.clearly_beats(family.scores(end)) for end in {0, last} - {family.winner})
    verdict = Verdict(
        values[family.winner],
        float(alphas[family.winner]),
        is_clear,
        is_clear and 0 < family.winner < last,
        rivals.winner > 0 and rivals.clearly_beats(family.scores(family.winner)),
        bool(alphas[last] < alphas[0]),
        bool(np.isinf(family.sweep.result.rmse[family.first : family.first + last + 1]).any()),
    )
    answer = _learners(s, families, family, verdict) if s.look == "learners" else _step_sizes(s, family, verdict)
    return replace(
        answer,
        finding=answer.finding + " Here first-visit Monte Carlo does better still." * verdict.monte_carlo_wins,
        onward=_ONWARD,
        methods=[families.methods[family.first + 2]],
        numbers=[family.best, rivals.best, *answer.numbers],
    )


def _learners(s: Sweep, families: Families, family: Family, verdict: Verdict) -> Answer:
    walk, labels, alpha = families.walk, family.labels, max(verdict.alpha, _SMALLEST_ALPHA)
    methods = [method.with_step_size(alpha) for method in families.methods[family.first :][: len(labels)]]
    runs, early, frames = min(LEARNERS, s.runs), round(s.episodes**_EARLY), len(labels)
    few = Call("few", rl.compare, walk, methods, runs, early, s.initial, s.seed, checkpoints=[early])
    profiles, places = Call("learners", profiles_table, few.as_argument), Call("walks", three_walks, walk)
    shapes = Call("shapes", profile_shapes, profiles.as_argument, labels, s.initial)
    shortest, longest = shapes.result.iloc[0], shapes.result.iloc[-1]
    verdict = verdict._replace(
        short_is_slow=shortest["shape"] == SLOW and longest["shape"] != SLOW,
        long_scatters=longest["shape"] == SCATTERED and bool(longest["scatter"] > _CLEARLY * shortest["scatter"]),
        long_diverges=bool(np.isnan(longest["scatter"])),
    )

    tables, span = (profiles.as_argument, places.as_argument, shapes.as_argument), value_span(walk, s.initial)
    middle = hue_of(methods[2])
    lines = Call("learners_chart", profiles_chart, *tables, middle, span, frames)
    rival = float(families.monte_carlo.best.result["error"].min()) if verdict.monte_carlo_wins else None
    ranking = Call("ranking", ranking_table, family.best.as_argument, _title(s, verdict), rival)
    chart = Call("ranking_chart", ranking_chart, ranking.as_argument, s.by, middle, frames)
    alt = f"The estimates of {runs} learners with the shortest, the chosen and the longest look-ahead, and the truth"
    # The two ends have panels of their own, so the bar opens between them.
    hue = {0: TD, frames - 1: MONTE_CARLO}.get(family.winner, middle)
    opening = family.winner if hue == middle else 2
    td, monte_carlo = coloured(labels[0], TD), coloured(labels[-1], MONTE_CARLO)
    slow = f" With {td}, which is TD, rewards creep back slowly, so learners stay near the first guess."
    lucky = f" With {monte_carlo}, like Monte Carlo, each learner follows the luck of its own walks."
    lost = f" With {monte_carlo}, this step size is too large, and learners diverge."
    causes = slow * verdict.short_is_slow + lucky * verdict.long_scatters + lost * verdict.long_diverges
    return Answer(
        _winner(s, verdict, hue) + causes,
        [[Picture(lines, alt, 2.8), Picture(chart, f"The least error of each {s.by}")]],
        verdict=verdict,
        scrubber=Scrubber(f"Look-ahead {s.by}", [label.split()[-1] for label in labels], opening, frame_ms=None),
        finding=f"{_MEANINGS[s.by]} Learners are at episode {early} of {s.episodes}, with the winner's step size.",
        numbers=[shapes],
    )


def _step_sizes(s: Sweep, family: Family, verdict: Verdict) -> Answer:
    labels, alphas = family.labels, family.best.result["alpha"]
    shades = look_ahead_hues(s.by, [label.split()[-1] for label in labels]).values()
    hues = dict(zip(labels, shades, strict=True))
    title = f"{'n-step TD' if s.by == 'n' else s.method}: {_title(s, verdict)}"
    table = Call("errors", step_size_table, family.sweep.as_argument, family.first, family.best.as_argument, title)
    smaller = (
        "A longer look takes in more luck, and needs a smaller step to average it away: "
        f"{short(alphas.iloc[-1])} for {coloured(labels[-1], MONTE_CARLO)}, "
        f"against {short(alphas.iloc[0])} for {coloured(labels[0], TD)}. "
    )
    return Answer(
        smaller * verdict.long_needs_small_step + _winner(s, verdict, NEUTRAL),
        [[Picture(Call("error_chart", step_size_chart, table.as_argument, hues), "Error against step size")]],
        verdict=verdict,
        finding=f"{_MEANINGS[s.by]} The error is averaged over all the episodes.",
    )


def _winner(s: Sweep, verdict: Verdict, hue: str) -> str:
    best = coloured(f"{s.by} = {verdict.best:g}", hue)
    if verdict.alpha == 0:
        return "Here no look-ahead does better than keeping the first guess."
    if verdict.is_middle:
        return f"A middle distance, {best}, does best."
    return f"Here {best} does best." if verdict.is_clear else f"Here none wins clearly. {best} has the least error."


def _title(s: Sweep, verdict: Verdict) -> str:
    if verdict.alpha == 0:
        return "Learning does not help"
    return f"{s.by} = {verdict.best:g} does best" if verdict.is_clear else "No clear winner"


def _figure(number: str, method: str, answer: str, diverges: bool = False) -> Preset:
    family = [Sweep.method.at(method), Sweep.by.at("λ")] if method in LAMBDA_METHODS else []
    return Preset(
        f"Figure {number}: {method}",
        f"{answer} This is the book's Figure {number}.",
        Sweep.look.at("steps"),
        *family,
        claim=lambda verdict: verdict.is_middle and verdict.long_needs_small_step and verdict.some_diverge == diverges,
    )


AHEAD = Tab(
    "ahead",
    "How far to look",
    lambda s: "How far ahead should a learner look?" if s.look == "learners" else f"Which step size suits each {s.by}?",
    show,
    [Sweep.look, Sweep.states, Sweep.episodes],
    [Sweep.by, Sweep.method, *WORLD, Sweep.initial, Sweep.runs, Sweep.seed],
    presets=[
        Preset(
            "What if the walk is longer?",
            "Then a longer look wins. An update carries a reward only n steps back, "
            "and the middle of this walk is far from both ends.",
            Sweep.states.at(51),
            claim=lambda verdict: verdict.best >= 8 and verdict.short_is_slow,
        ),
        Preset(
            "What if the walk is short?",
            "Then one step is enough. Rewards soon reach every state, so looking further only adds scatter.",
            Sweep.states.at(5),
            claim=lambda verdict: verdict.best == 1 and verdict.long_scatters,
        ),
        Preset(
            "Does a middle λ win too?",
            "Yes, for the same reasons. λ = 0 is TD, and its learners stay near their first guess. "
            "λ = 1 looks to the end, like Monte Carlo, and follows the luck of each walk.",
            Sweep.method.at("λ-return"),
            claim=lambda verdict: verdict.is_middle and verdict.short_is_slow and verdict.long_scatters,
        ),
    ],
    book=[
        _figure("7.2", "n-step TD", "A larger n takes in more luck, so it needs a smaller step. A middle n does best."),
        _figure("12.3", "λ-return", "A larger λ needs a smaller step, as a larger n does. A middle λ does best."),
        _figure(
            "12.6",
            "Accumulating TD(λ)",
            "A larger λ needs a smaller step. With too large a one, TD(λ) diverges, because its traces pile up.",
            diverges=True,
        ),
        _figure(
            "12.8", "True online TD(λ)", "A larger λ needs a smaller step, but with true online traces none diverges."
        ),
    ],
)
