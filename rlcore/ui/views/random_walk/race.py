"""Monte Carlo beside TD on the same episodes: thirty learners of each, and their error."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.learners import LEARNERS, learners_chart, learners_table, shapes_table, walk_table
from rlcore.charts.palette import hue_of, hues_of
from rlcore.charts.race import leads, race_chart, race_table
from rlcore.tables.learning import frame_episodes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.random_walk import METHODS, SETUP, Walk
from rlcore.ui.walk_settings import value_span
from rlcore.words import curve_name, listed

MONTE_CARLO, TD = 0, 1
_SHRINKING = "random_walk?walk_tab=steps&walk_small=0.1&walk_large=1&walk_power=0.7&walk_episodes=1000"
_CLEARLY = 1.25  # times as much


class Verdict(NamedTuple):
    """A method is MONTE_CARLO or TD."""

    leaders: list[int]  # each that is clearly ahead, in turn
    is_caught_up: bool  # the last of them is no longer ahead at the end
    diverged: list[int]
    # These two are judged at the frame that the view opens on.
    more_scattered: int | None
    held_back: int | None  # further off on average, on the side of its first guess


def online(s: Walk) -> Answer:
    methods = [s.monte_carlo(), s.method_named(s.td, s.td_alpha)]
    answer, (monte_carlo, td) = _race(s, methods), _names(methods)
    causes: dict[tuple[str, int | None], str] = {
        ("scatter", MONTE_CARLO): f"{monte_carlo}'s learners scatter more, because they follow whole returns.",
        ("scatter", TD): f"{td}'s learners scatter more.",
        ("held", MONTE_CARLO): f"{monte_carlo} is slower to leave its first guess.",
        ("held", TD): f"{td} learns from its own guesses, so it is slower to leave the first one.",
    }
    verdict: Verdict = answer.verdict
    seen = [causes.get(("scatter", verdict.more_scattered)), causes.get(("held", verdict.held_back))]
    why = " ".join(filter(None, seen))
    return replace(
        answer,
        sentence=answer.sentence + (f" Early on, {why}" if why else ""),
        finding="A walk starts in the middle and steps at random until it reaches an end. "
        "Both methods see the same walks, but each has its own step size.",
        onward=Onward("What does the step size trade?", "random_walk?walk_tab=steps"),
    )


def batch(s: Walk) -> Answer:
    methods = [rl.BatchMonteCarlo(s.batch_visits), rl.BatchTD()]
    answer, (monte_carlo, td) = _race(s, methods), _names(methods)
    return replace(
        answer,
        sentence=f"{answer.sentence} {monte_carlo} averages the returns that followed each state. "
        f"{td} joins up steps from all the episodes, so a state also learns from its neighbours' visits.",
        finding="Each method replays all its episodes until its estimates settle, so neither needs a step size. "
        "At its defaults, this is the book's Figure 6.2.",
        onward=Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=estimates"),
    )


def _race(s: Walk, methods: Sequence[rl.Method]) -> Answer:
    walk, frames = s.walk(), frame_episodes(s.episodes).tolist()
    span, opening = value_span(walk, s.initial), min(len(frames) // 3, len(frames) - 2) or 1
    comparison = Call("comparison", rl.compare, walk, list(methods), s.runs, s.episodes, initial=s.initial, seed=s.seed)
    places, stretches = Call("places", walk_table, walk), Call("stretches", leads, comparison.as_argument)

    pictures, shapes, names = [], [], list(map(_plain_name, methods))
    for index, (name, method) in enumerate(zip(("monte_carlo", "td"), methods, strict=True)):
        runs = min(LEARNERS, s.runs)
        few = Call(name, rl.predict, walk, method, runs, s.episodes, s.initial, s.seed, checkpoints=frames)
        dots = Call(f"{name}_learners", learners_table, few.as_argument)
        shapes.append(Call(f"{name}_shapes", shapes_table, comparison.as_argument, index, span, names[index]))
        tables = dots.as_argument, places.as_argument, shapes[-1].as_argument
        chart = Call(f"{name}_chart", learners_chart, *tables, hue_of(method), span, len(frames), index == TD)
        pictures.append(Picture(chart, f"The estimates of {runs} learners that use {method.name}, and the truth"))

    verdict = _verdict(comparison.result, stretches.result, [each.result.iloc[opening] for each in shapes])
    top = round((span[1] - span[0]) / 4, 3)
    errors = Call("errors", race_table, comparison.as_argument, _title(verdict, methods), top, names)
    chart = Call("error_chart", race_chart, errors.as_argument, hues_of(*methods), top, len(frames))
    return Answer(
        _who_leads(verdict, _names(methods)),
        [[*pictures, Picture(chart, "Each method's error as it learns", weight=1.1)]],
        verdict=verdict,
        scrubber=Scrubber("Episodes so far", [f"{done:,}" for done in frames], opening),
        methods=methods,
        numbers=[stretches, *shapes],
    )


def _verdict(comparison: rl.Comparison, stretches: pd.DataFrame, shapes: Sequence[pd.Series]) -> Verdict:
    def larger(measure: str) -> int | None:
        return next((k for k in (MONTE_CARLO, TD) if shapes[k][measure] > _CLEARLY * shapes[1 - k][measure]), None)

    after, held_back = int(shapes[0]["after"]), larger("offset")
    if held_back is not None:
        bias, shape = comparison.summaries[held_back].moments.bias, shapes[held_back]
        if bias[0] @ bias[after] <= 0 or shape["offset"] < shape["scatter"] / 2:
            held_back = None
    diverged = [index for index, summary in enumerate(comparison.summaries) if summary.diverged]
    is_caught_up = len(stretches) > 0 and stretches["until"].iloc[-1] < comparison.episodes[-1]
    return Verdict(stretches["leader"].tolist(), bool(is_caught_up), diverged, larger("scatter"), held_back)


def _who_leads(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.diverged:
        return f"At this step size, some runs of {listed(names[index] for index in verdict.diverged)} diverge."
    if not verdict.leaders:
        return "Neither is clearly ahead."
    first, last = verdict.leaders[0], verdict.leaders[-1]
    if len(verdict.leaders) == 1:
        return f"{names[first]} does" + f", until {names[1 - first]} catches up" * verdict.is_caught_up + "."
    return f"{names[first]} does at first, and {names[last]} later." if first != last else "They take turns in front."


def _title(verdict: Verdict, methods: Sequence[rl.Method]) -> str:
    if not verdict.leaders:
        return "Some runs diverge" if verdict.diverged else "No clear leader"
    if verdict.is_caught_up:
        return f"{_plain_name(methods[1 - verdict.leaders[-1]])} catches up"
    return f"{_plain_name(methods[verdict.leaders[-1]])} {'leads' if len(verdict.leaders) == 1 else 'overtakes'}"


def _plain_name(method: rl.Method) -> str:
    return curve_name(method).removeprefix("Batch ").removesuffix("(0)")


def _names(methods: Sequence[rl.Method]) -> list[str]:
    return [coloured(_plain_name(method), hue_of(method)) for method in methods]


RACE = Tab(
    "race",
    "Who learns sooner",
    "Which learns the values sooner?",
    online,
    [Walk.mc_alpha, Walk.td_alpha, Walk.states],
    [Walk.episodes, *METHODS, *SETUP],
    presets=[
        Preset(
            "What if the first guess is poor?",
            "Then Monte Carlo leads. Its average forgets the first guess at once. "
            "TD learns from its own guesses, so a poor start lingers.",
            Walk.initial.at(0.0),
            claim=lambda verdict: verdict.leaders[-1:] == [MONTE_CARLO] and verdict.held_back == TD,
        ),
        Preset(
            "What if rewards are noisy?",
            "At equal step sizes TD leads. A return adds up the noise of every step that follows, "
            "so Monte Carlo's learners scatter more. TD's target takes in the noise of only one step.",
            Walk.noise.at(0.5),
            Walk.mc_alpha.at(0.1),
            claim=lambda verdict: verdict.leaders == [TD] and verdict.more_scattered == MONTE_CARLO,
        ),
    ],
    elsewhere=[Onward("What if both steps shrink?", _SHRINKING)],
)
BATCH = Tab(
    "batch",
    "Same data, replayed",
    "Which gets more out of the same episodes?",
    batch,
    [Walk.episodes, Walk.states, Walk.batch_visits],
    SETUP,
)
