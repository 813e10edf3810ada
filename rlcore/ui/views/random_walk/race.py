"""Monte Carlo beside TD: their estimates, and their error by episode."""

from collections.abc import Sequence

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import hue_of
from rlcore.experiments.predict import Summary
from rlcore.tables.learning import final_errors, leads
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.text import coloured, named
from rlcore.ui.views.random_walk.settings import Race
from rlcore.ui.views.verdicts import at_the_end
from rlcore.ui.views.walks import error_picture, estimates_picture, learning_scrubber, walk_picture
from rlcore.ui.walk_settings import error_span, value_span


def learning(s: Race) -> Answer:
    td = s.method_named(s.td, s.td_alpha)
    cause = (
        f"{named(s.monte_carlo())} learns from whole returns: right on average, but each run misses (the band). "
        f"{coloured('TD', hue_of(td))} leans on its own estimates: that steadies it, but passes on their errors."
    )
    onward = Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=Estimates")
    return _race(s, [s.monte_carlo(), td], cause, onward)


def batch(s: Race) -> Answer:
    monte_carlo, td = rl.BatchMonteCarlo(s.batch_visits), rl.BatchTD()
    cause = (
        f"{named(monte_carlo)} settles on the mean return seen after each state. {named(td)} joins up the steps "
        "of all episodes, so a state also gains from episodes that passed only through its neighbours."
    )
    onward = Onward("Where do the two disagree on a few episodes?", "one_episode?episode_tab=Your+episodes")
    return _race(s, [monte_carlo, td], cause, onward)


def _race(s: Race, methods: Sequence[rl.Method], cause: str, onward: Onward) -> Answer:
    walk = s.walk()
    comparison = Call("comparison", rl.compare, walk, list(methods), s.runs, s.episodes, initial=s.initial, seed=s.seed)
    stretches, summaries = Call("stretches", leads, comparison.as_argument), comparison.result.summaries
    pictures = [
        estimates_picture(comparison, walk.state_names, value_span(walk, s.initial)),
        error_picture(comparison, error_span(walk, s.initial)),
    ]
    return Answer(
        f"{cause} {_story(stretches.result, summaries)}",
        [pictures],
        world=walk_picture(walk),
        scrubber=learning_scrubber(comparison),
        finding=at_the_end(summaries) + _why_overtaken(stretches.result, *summaries),
        onward=onward,
        methods=methods,
        numbers=[Call("final", final_errors, comparison.as_argument), stretches],
    )


def _reigns(stretches: pd.DataFrame) -> list[tuple[str, int]]:
    """Each clear leader in turn, and the last episode of its lead."""
    clear = stretches[stretches["is_clear"].astype(bool)]
    last = clear[clear["leader"] != clear["leader"].shift(-1)]
    return list(zip(last["leader"], last["until"], strict=True))


def _story(stretches: pd.DataFrame, summaries: Sequence[Summary]) -> str:
    if not (reigns := _reigns(stretches)):
        return "" if stretches.empty else "Here neither is clearly ahead."
    names, end = {summary.method.name: named(summary.method) for summary in summaries}, stretches["until"].iloc[-1]
    parts = [
        f"{names[leader]} leads "
        + ("to the end" if until == end else f"until the curves cross near episode {until + 1}")
        for leader, until in reigns
    ]
    return f"Here {', and later '.join(parts)}."


def _why_overtaken(stretches: pd.DataFrame, monte_carlo: Summary, td: Summary) -> str:
    averages = isinstance(monte_carlo.method, rl.MonteCarlo) and monte_carlo.method.alpha is None
    leaders = [leader for leader, _ in _reigns(stretches)]
    if not (averages and leaders[-2:] == [td.method.name, monte_carlo.method.name] and _has_levelled_off(td)):
        return ""
    return " TD's constant step size causes the crossing: it keeps chasing the latest episodes, while 1/N settles."


def _has_levelled_off(summary: Summary) -> bool:
    """Under a tenth of its gain came in the second half. A method that is merely slow gains throughout."""
    start, middle, end = summary.rmse[:, [0, summary.rmse.shape[1] // 2, -1]].mean(axis=0).tolist()
    return bool(middle - end < 0.1 * (start - end))
