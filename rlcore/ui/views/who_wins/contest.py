"""A map of who wins a fair contest, and why in one of its cases."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

import rlcore as rl
from rlcore.charts.contests import tuning_curves, winner_map
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.palette import FAINT, MONTE_CARLO, TD, hue_of
from rlcore.charts.parts import Hues
from rlcore.tables.contests import NO_WINNER, contest_of, tuning_table, winners_table
from rlcore.tables.error_parts import learned_parts
from rlcore.tables.learning import step_label
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.controls import resolve
from rlcore.ui.pictures import Picture
from rlcore.ui.text import BadInputError, coloured, named
from rlcore.ui.views.walks import estimates_picture, learning_scrubber
from rlcore.ui.views.who_wins.clicks import ClickablePicture
from rlcore.ui.views.who_wins.settings import COVERED, EXTRAS, USUAL, Wins
from rlcore.ui.visit import visit_of
from rlcore.ui.walk_settings import value_span
from rlcore.words import count, fixed, listed

_BY_LABEL = {control.label: name for name, control in COVERED.items()}
_ANY_ALPHA = 0.1  # the contest chooses its own


def show(s: Wins) -> Answer:
    if s.across == s.up:
        raise BadInputError("Choose two different settings for the columns and the rows.")
    contenders = USUAL | {name: short_name for name, short_name in EXTRAS.items() if name in s.extras}
    methods = [s.method_named(name, _ANY_ALPHA) for name in contenders]
    hues = dict(zip(contenders, map(hue_of, methods), strict=True))
    across, up = _BY_LABEL[s.across], _BY_LABEL[s.up]
    over = {name: COVERED[name].offer(s) for name in (up, across)}
    # The map does not depend on the two settings that it covers, so they stay out of its cache key.
    rest = s.changed(*(COVERED[name].at(resolve(COVERED[name].default, s)) for name in over))
    winners = Call("winners", rl.contest_map, rest.walk(), methods, over, s.runs, rest.episodes, rest.initial, s.seed)
    cases = winners.result.cases
    cell = cases.index({name: getattr(s, COVERED[name].name) for name in over})
    table = Call("cases", winners_table, winners.as_argument, contenders, across, up, cell)
    chart = Call("map_chart", winner_map, table.as_argument, hues | {NO_WINNER: FAINT}, s.across, s.up)

    walk, contest = s.walk(), Call("contest", contest_of, winners.as_argument, cell)
    tuned: list[rl.Method] = list(contest.result.methods)
    comparison = Call("comparison", rl.compare, walk, tuned, s.runs, s.episodes, s.initial, seed=s.seed)
    parts = Call("parts", learned_parts, comparison.as_argument, list(contenders))
    return Answer(
        f"{coloured('Monte Carlo', MONTE_CARLO)} gains where the initial value is a poor guess: one episode corrects "
        f"every state that it passed. {coloured('TD', TD)} copies from neighbours that are still wrong, though its "
        f"targets are steadier. {_why(contest.result, parts.result)}",
        [
            [
                ClickablePicture(chart, "The winner for each pair of settings", cell, partial(_open, s, cases)),
                estimates_picture(comparison, walk.state_names, value_span(walk, s.initial)),
            ]
        ],
        scrubber=learning_scrubber(comparison, early=False),
        finding=_finding(s, contest.result),
        onward=Onward("When does TD settle on the wrong answer?", "look_alike?alike_tab=Crossing+paths"),
        methods=tuned,
        numbers=[Call("result", rl.Contest.to_frame, contest.as_argument), parts],
        data=[Call("all_results", rl.ContestMap.to_frame, winners.as_argument)],
    )


def _open(s: Wins, cases: Sequence[Mapping[str, Any]], cell: int) -> None:
    visit_of(s).choose(*(COVERED[name].at(value) for name, value in cases[cell].items()))


def _why(contest: rl.Contest, parts: pd.DataFrame) -> str:
    if contest.winner is None:
        return "In the outlined case there is no clear winner."
    first, second, *_ = contest.ranking
    savings = parts.iloc[second][["bias_squared", "variance"]] - parts.iloc[first][["bias_squared", "variance"]]
    winner, runner_up = contest.methods[first], contest.methods[second]
    if savings["bias_squared"] <= savings["variance"]:
        reason = "its estimates scatter less"
    elif isinstance(runner_up, rl.MonteCarlo) and (winner.alpha or 0) > (runner_up.alpha or 1):
        reason = "it can afford larger steps away from the first guess"
    else:
        reason = "it is less biased"
    return f"In the outlined case {named(winner)} wins, mainly because {reason}."


def _finding(s: Wins, contest: rl.Contest) -> str:
    entries = [
        f"{named(method)} ({step_label(method)}, RMS error {fixed(error, 4)})"
        for method, error in zip(contest.methods, contest.scores.mean(axis=0), strict=True)
    ]
    leader, *others = contest.ranking
    opening = f"Over the first {count(s.episodes, 'episode')}, each at its own best step size,"
    if contest.winner is None:
        return (
            f"{opening} there is no clear difference between {listed(entries[k] for k in (leader, *contest.rivals))}."
        )
    return f"{opening} {entries[leader]} beats {listed(entries[k] for k in others)}."


def _behind(s: Wins, contest: Call[rl.Contest], parts: Call[pd.DataFrame], hues: Hues) -> Answer:
    table, top = (
        Call("tuning", tuning_table, contest.as_argument, list(hues)),
        1.5 * float(contest.result.curves[:, 0].max()),
    )
    bars = Call(
        "parts_chart", parts_bars, parts.as_argument, hues, "Method", "Bias² and variance", "Mean over the episodes."
    )
    return Answer(
        "To keep the contest fair, each method chooses its step size on one set of runs and is scored on another.",
        [
            [
                Picture(bars, "Each method's mean squared error, split into bias squared and variance"),
                Picture(Call("tuning_chart", tuning_curves, table.as_argument, hues, top), "Error against step size"),
            ]
        ],
    )
