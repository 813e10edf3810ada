"""What the step size trades, and what happens when it shrinks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.charts.chase import chase_chart, chase_table
from rlcore.charts.palette import hues_of
from rlcore.charts.race import race_chart, race_table
from rlcore.experiments.predict import Summary
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD, BadInputError, named
from rlcore.ui.views.random_walk import METHODS, POWERS, SETUP, Walk
from rlcore.ui.walk_settings import alpha_of, value_span
from rlcore.words import count

_ONWARD = Onward("Which gets more out of the same episodes?", "random_walk?walk_tab=batch")


class Errors(NamedTuple):
    """One method's, after the last episode."""

    small: float
    large: float
    better: str | None  # "small" or "large", if the difference is clear
    is_falling: bool  # with the large step, by more than a tenth over the second half of the episodes


class Verdict(NamedTuple):
    monte_carlo: Errors
    td: Errors


class Best(NamedTuple):
    """Each method's best of several step sizes after the last episode, or None if all diverged."""

    monte_carlo: Summary | None
    td: Summary | None
    td_lead: float  # +1 or −1 where the difference between them is clear, and otherwise 0


def show(s: Walk) -> Answer:
    return _many(s) if s.many else _small_and_large(s)


def _small_and_large(s: Walk) -> Answer:
    walk, (small, large) = s.walk(), ("constant", "shrinking") if s.power else ("small", "large")
    span, state = value_span(walk, s.initial), s.states // 6  # a state whose value is far from the middle's
    small_pair: list[rl.Method] = [rl.MonteCarlo(s.visits, s.small), rl.NStepTD(1, s.small)]
    large_pair: list[rl.Method] = [rl.MonteCarlo(s.visits, s.large, s.power), rl.NStepTD(1, s.large, s.power)]
    methods, hues = small_pair + large_pair, hues_of(*small_pair)
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, s.episodes, initial=s.initial, seed=s.seed)
    summaries = comparison.result.summaries
    verdict = Verdict(_errors(*summaries[0::2]), _errors(*summaries[1::2]))

    pictures = []
    for name, pair, title in (
        ("small", small_pair, f"A {small} step: {s.small:g}"),
        ("large", large_pair, f"A {large} step: {s.large:g}{POWERS[s.power]}"),
    ):
        weight = 1.2 if name == "small" else 1  # the first has labels beside it
        table = Call(f"{name}_step", chase_table, walk, pair, state, s.episodes, s.initial, s.seed, title)
        chart = Call(f"{name}_chart", chase_chart, table.as_argument, hues, span, name == "small")
        pictures.append(
            Picture(chart, f"One estimate of each method chasing its targets, with the {name} step", weight)
        )
    top, labels = (
        round((span[1] - span[0]) / 4, 3),
        [f"{name}, {step}" for step in (small, large) for name in ("MC", "TD")],
    )
    dashed = [True, True, False, False]
    errors = Call("errors", race_table, comparison.as_argument, "Error of many learners", top, labels, dashed)
    chart = Call("error_chart", race_chart, errors.as_argument, hues, top)

    mechanism = (
        "A constant step keeps chasing its latest targets. A shrinking step gives each new target less say."
        if s.power
        else "A small step is smooth but slow. A large step is quick, but keeps chasing its latest targets."
    )
    return Answer(
        f"{mechanism} After {count(s.episodes, 'episode')}, {_which_is_better(verdict, small, large)}.",
        [[*pictures, Picture(chart, "Each method's error with each step size", 1.25)]],
        verdict=verdict,
        finding=f"The first two charts follow one learner's estimate of state {walk.state_names[state]}. "
        + "N counts that state's updates." * bool(s.power),
        onward=_ONWARD,
        methods=large_pair,
        numbers=[errors],
    )


def _errors(small: Summary, large: Summary) -> Errors:
    sign = stats.clear_sign(large.rmse[:, -1] - small.rmse[:, -1]) if not large.diverged else 1
    half_way, last = large.rmse[:, [large.rmse.shape[1] // 2, -1]].mean(axis=0).tolist()
    better = {1: "small", -1: "large"}.get(int(sign))
    return Errors(float(small.rmse[:, -1].mean()), last, better, last < 0.9 * half_way)


def _which_is_better(verdict: Verdict, small: str, large: str) -> str:
    words = {"small": f"the {small} step is better", "large": f"the {large} step is better", None: "neither step wins"}
    first, second = words[verdict.monte_carlo.better], words[verdict.td.better]
    return (
        f"{first} for both methods"
        if first == second
        else f"{first} for {NAMED_MONTE_CARLO}, and {second} for {NAMED_TD}"
    )


def _many(s: Walk) -> Answer:
    if not (s.mc_alphas and s.td_alphas):
        raise BadInputError("Choose at least one step size for each method.")
    walk, mc_alphas = s.walk(), sorted(map(alpha_of, s.mc_alphas), key=lambda alpha: alpha or 0)
    methods: list[rl.Method] = [rl.MonteCarlo(s.visits, alpha) for alpha in mc_alphas]
    methods += [s.method_named(s.td, alpha) for alpha in sorted(s.td_alphas)]
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, s.episodes, initial=s.initial, seed=s.seed)
    summaries = comparison.result.summaries
    monte_carlo, td = _best(summaries[: len(mc_alphas)]), _best(summaries[len(mc_alphas) :])
    lead = float(stats.clear_sign(monte_carlo.rmse[:, -1] - td.rmse[:, -1])) if monte_carlo and td else 0.0

    low, high = value_span(walk, s.initial)
    top, labels = round((high - low) / 4, 3), [f"{method.short_name}, {_step(method)}" for method in methods]
    title, dashed = (
        "Each method's best step size is the solid line",
        [each not in (monte_carlo, td) for each in summaries],
    )
    errors = Call("errors", race_table, comparison.as_argument, title, top, labels, dashed)
    chart = Call("error_chart", race_chart, errors.as_argument, hues_of(*methods), top)
    verdict = Best(monte_carlo, td, lead)
    return Answer(
        "A larger step leaves the first guess sooner, but then keeps chasing its latest targets. "
        f"After {count(s.episodes, 'episode')}, {_who_is_best(verdict)}.",
        [[Picture(chart, "Each method's error by episode, at each step size")]],
        verdict=verdict,
        onward=_ONWARD,
        methods=methods,
        numbers=[errors],
    )


def _best(summaries: Sequence[Summary]) -> Summary | None:
    steady = [summary for summary in summaries if not summary.diverged]
    return steady[int(np.argmin([summary.rmse[:, -1].mean() for summary in steady]))] if steady else None


def _step(method: rl.Method) -> str:
    return "1/N" if method.step_size is None else f"{method.step_size:g}"


def _who_is_best(best: Best) -> str:
    if best.monte_carlo and best.td and not best.td_lead:
        return "the two methods tie at their best step sizes"
    winner = best.td if best.td_lead > 0 or not best.monte_carlo else best.monte_carlo
    if not winner:
        return "every step size has runs that diverge"
    return f"{named(winner.method)} with a step of {_step(winner.method)} has the lowest error"


_SHRINKING = Walk.small.at(0.1), Walk.large.at(1.0)

STEPS = Tab(
    "steps",
    "Step size",
    "What does the step size trade?",
    show,
    [Walk.small, Walk.large, Walk.power, Walk.mc_alphas, Walk.td_alphas],
    [Walk.many, Walk.episodes, Walk.states, *METHODS, *SETUP],
    presets=[
        Preset(
            "Does TD converge if its steps shrink?",
            f"Yes, and so does {NAMED_MONTE_CARLO}. With a constant step, "
            "both keep chasing their targets and their error "
            "levels off. With a shrinking step, both settle and their error keeps falling.",
            *_SHRINKING,
            Walk.power.at(0.7),
            Walk.episodes.at(1000),
            claim=lambda verdict: all(each.better == "large" and each.is_falling for each in verdict),
        ),
        Preset(
            "Is 1/N right for both?",
            "No. A step of 1/N at the Nth update averages all the targets equally. "
            f"That suits {NAMED_MONTE_CARLO}, whose "
            f"targets are all equally good. {NAMED_TD}'s early targets only echo its first guess, "
            "and the average keeps "
            "them.",
            *_SHRINKING,
            Walk.power.at(1.0),
            Walk.states.at(19),
            Walk.episodes.at(1000),
            claim=lambda verdict: (verdict.monte_carlo.better, verdict.td.better) == ("large", "small"),
        ),
    ],
    book=[
        Preset(
            "Example 6.2",
            "With each at its best constant step size, "
            f"{NAMED_TD} ends with a lower error than every-visit {NAMED_MONTE_CARLO}.",
            Walk.many.at(True),
            Walk.visits.at("every"),
            claim=lambda best: best.td_lead > 0,
        )
    ],
)
