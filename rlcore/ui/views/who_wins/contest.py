"""A map of who wins a fair contest, and what the same episodes do to each method in one of its cases."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts import contests as charts
from rlcore.charts.learners import walk_table
from rlcore.charts.palette import FAINT, hue_of
from rlcore.tables.learning import frame_episodes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.controls import resolve
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import BadInputError, coloured
from rlcore.ui.views.who_wins import AXES, COVERED, EXTRAS, USUAL, Wins
from rlcore.ui.views.who_wins.clicks import ClickablePicture
from rlcore.ui.visit import visit_of
from rlcore.ui.walk_settings import value_span

MONTE_CARLO, TD = USUAL
_ANY_ALPHA = 0.1  # the contest chooses its own
_TO_CHOOSE_FROM = 50  # runs
LESS_BIASED, LARGER_STEPS, STEADIER = (
    "it leaves the first guess sooner",
    "it can afford larger steps",
    "it is less noisy",
)


class Verdict(NamedTuple):
    winner: str | None
    reason: str | None
    guess_decides: bool  # TD mostly wins from the map's best first guess, and Monte Carlo from its worst
    # Along the map's row, from left to right:
    leads: list[float]  # the winner's
    largest_steps: list[float]  # of the step sizes chosen, with 1 for 1/N


def show(s: Wins) -> Answer:
    if s.across == s.up:
        raise BadInputError("Choose two different settings for the columns and the rows.")
    contenders = USUAL | {name: short_name for name, short_name in EXTRAS.items() if name in s.extras}
    methods = [s.method_named(name, _ANY_ALPHA) for name in contenders]
    hues = dict(zip(contenders, map(hue_of, methods), strict=True))
    across, up = AXES[s.across], AXES[s.up]
    over = {name: COVERED[name].offer(s) for name in (up, across)}
    # The map does not depend on the two settings that it covers, so they stay out of its cache key.
    rest = s.changed(*(COVERED[name].at(resolve(COVERED[name].default, s)) for name in over))
    winners = Call("winners", rl.contest_map, rest.walk(), methods, over, s.runs, rest.episodes, rest.initial, s.seed)
    cases = winners.result.cases
    cell = cases.index({name: getattr(s, COVERED[name].name) for name in over})
    table = Call("cases", charts.winners_table, winners.as_argument, contenders, across, up, cell)
    titles = COVERED[across].label, COVERED[up].label
    chart = Call("map_chart", charts.winner_map, table.as_argument, hues | {charts.NO_WINNER: FAINT}, *titles)
    winner_map = ClickablePicture(chart, "The winner for each pair of settings", 1.15, partial(_open, s, cases))

    contest = Call("contest", charts.contest_of, winners.as_argument, cell)
    tuned, winner, names = contest.result.methods, contest.result.winner, list(contenders)
    row = table.result[table.result["up"] == cases[cell][up]]
    verdict = Verdict(
        None if winner is None else names[winner],
        None if winner is None else _reason(s, contest.result),
        _guess_decides(s, table.result, "up" if up == "initial" else "across" if across == "initial" else None),
        row["lead"].tolist(),
        [max(method.alpha or 1 for method in winners.result.contests[k].methods) for k in row["cell"]],
    )

    # Monte Carlo stands beside the best of the others.
    pair = [0, next(index for index in contest.result.ranking if index)]
    spoken = [MONTE_CARLO, *list(contenders.values())[1:]]
    marked = [coloured(name, hue) for name, hue in zip(spoken, hues.values(), strict=True)]
    pictures, scrubber = _one_learner(s, {spoken[index]: tuned[index] for index in pair})
    here = "there is no clear winner" if winner is None else f"{marked[winner]} wins, mainly because {verdict.reason}"
    overall = f"{marked[1]} wins from a good first guess, and {marked[0]} from a poor one."
    opening, closing = (overall, f" Here {here}.") if verdict.guess_decides else (f"Here {here}.", "")
    return Answer(
        f"{opening} {marked[0]} moves every state visited, mending poor guesses but spoiling good ones. "
        f"{marked[1]} only follows a neighbour's guess.",
        [[*pictures, winner_map]],
        verdict=verdict,
        scrubber=scrubber,
        finding=f"Each method uses its best step size.{closing}",
        onward=Onward("When does TD settle on the wrong answer?", "look_alike?alike_tab=crossing"),
        methods=tuned,
        numbers=[Call("result", rl.Contest.to_frame, contest.as_argument)],
        data=[Call("all_results", rl.ContestMap.to_frame, winners.as_argument)],
    )


def _open(s: Wins, cases: Sequence[Mapping[str, Any]], cell: int) -> None:
    visit_of(s).choose(*(COVERED[name].at(value) for name, value in cases[cell].items()))


def _guess_decides(s: Wins, cases: pd.DataFrame, guesses: str | None) -> bool:
    """`guesses` is the column that holds the first guess, if the map covers it."""
    if guesses is None or "Discount γ" in (s.across, s.up):  # γ changes which guess is good
        return False
    distance = (cases[guesses] - s.walk().true_values().mean()).abs()
    best, worst = (cases.loc[distance == each, "winner"] for each in (distance.min(), distance.max()))
    return bool((best == TD).mean() > 0.5 and (worst == MONTE_CARLO).mean() > 0.5)


def _reason(s: Wins, contest: rl.Contest) -> str:
    """Whether the winner saves more on squared bias or on variance, against the runner-up."""
    methods: list[rl.Method] = list(contest.methods)
    comparison = Call("comparison", rl.compare, s.walk(), methods, s.runs, s.episodes, s.initial, seed=s.seed)
    winner, runner_up = (comparison.result.summaries[index] for index in contest.ranking[:2])
    bias_saved = (runner_up.moments.bias[1:] ** 2 - winner.moments.bias[1:] ** 2).mean()
    if bias_saved <= (runner_up.moments.variance[1:] - winner.moments.variance[1:]).mean():
        return STEADIER
    is_bolder = (winner.method.step_size or 0) > (runner_up.method.step_size or 1)
    return LARGER_STEPS if is_bolder and not runner_up.method.bootstraps else LESS_BIASED


def _one_learner(s: Wins, pair: Mapping[str, rl.Method]) -> tuple[list[Picture], Scrubber]:
    walk, frames = s.walk(), sorted({1, *frame_episodes(s.episodes).tolist()})
    few = [
        Call(f"few_{k}", rl.predict, walk, method, _TO_CHOOSE_FROM, s.episodes, s.initial, s.seed, checkpoints=frames)
        for k, method in enumerate(pair.values())
    ]
    run = Call("run", charts.typical_run, [each.as_argument for each in few]).as_argument
    truth, places = Call("truth", rl.RandomWalk.true_values, walk), Call("places", walk_table, walk)
    pictures = []
    for k, (name, method) in enumerate(pair.items()):
        moves = Call(f"moves_{k}", charts.moves_table, few[k].as_argument, run, truth.as_argument, name)
        options = hue_of(method), value_span(walk, s.initial), len(frames)
        chart = Call(f"moves_chart_{k}", charts.moves_chart, moves.as_argument, places.as_argument, *options)
        pictures.append(Picture(chart, f"How far one learner that uses {name} has moved from its first guess"))
    return pictures, Scrubber(
        "One learner's episode", [f"{frame} of {s.episodes}" for frame in frames], 1, frame_ms=500
    )


TAB = Tab(
    "contest",
    "Who wins",
    "Which method wins where?",
    show,
    [Wins.initial, Wins.episodes, Wins.states],
    [Wins.across, Wins.up, Wins.extras, Wins.n, Wins.lam, Wins.gamma, Wins.noise, Wins.right, Wins.runs, Wins.seed],
    presets=[
        Preset(
            "When does Monte Carlo win?",
            "When the first guess is poor. One episode can correct Monte Carlo in every state that the walk "
            "passed. TD copies from neighbours that are still wrong, so at first only the last state moves.",
            Wins.initial.at(0.0),
            claim=lambda verdict: (verdict.winner, verdict.reason) == (MONTE_CARLO, LESS_BIASED),
        ),
        Preset(
            "Do noisy rewards help TD?",
            "No, its lead shrinks as the noise grows. Noise forces both methods to take tiny steps, "
            "so neither gets far from the first guess.",
            Wins.across.at("Reward noise"),
            Wins.noise.at(1.0),
            claim=lambda verdict: verdict.leads[-1] < verdict.leads[0] / 2 and verdict.largest_steps[-1] < 0.1,
        ),
        Preset(
            "Can something in between beat both?",
            "Yes, here. Looking a few steps ahead carries an outcome further back than TD does, "
            "with less of Monte Carlo's luck.",
            Wins.extras.at(["True online TD(λ)"]),
            Wins.initial.at(0.25),
            claim=lambda verdict: verdict.winner in EXTRAS,
        ),
    ],
)
