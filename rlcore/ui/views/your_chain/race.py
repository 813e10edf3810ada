"""Monte Carlo beside TD on the typed chain."""

import re
from collections.abc import Sequence

import numpy as np

import rlcore as rl
from rlcore import checks
from rlcore.charts.chain import estimates_chart, estimates_table, shown_states, truth_table
from rlcore.charts.learners import shapes_table
from rlcore.charts.palette import hue_of, hues_of
from rlcore.charts.race import leads, race_chart, race_table
from rlcore.reading.numbers import read_number
from rlcore.tables.learning import frame_episodes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import BadInputError, users_input
from rlcore.ui.views import races
from rlcore.ui.views.races import MONTE_CARLO, TD
from rlcore.ui.views.typed_box import readable
from rlcore.ui.views.your_chain import YourChain as S
from rlcore.ui.views.your_chain import chains, under_box
from rlcore.words import count, percent

_LEARNERS = 12


def show(s: S) -> Answer:
    readable(s, s.reading())
    chain = s.chain()
    world, scored = chain.as_argument, np.flatnonzero(chain.result.scored).tolist()
    guesses = read_guesses(s.guesses, chain.result.terminal.tolist())
    methods: list[rl.Method] = [s.monte_carlo(), s.method_named(s.td, s.td_alpha)]
    comparison = Call("comparison", rl.compare, world, methods, s.runs, s.episodes, guesses, s.seed)
    truth, stretches = Call("truth", truth_table, world, guesses), Call("stretches", leads, comparison.as_argument)
    landmarks = np.array([chain.result.true_values(), guesses])[:, scored]
    span, frames = (float(landmarks.min()), float(landmarks.max())), frame_episodes(s.episodes).tolist()

    pictures, shapes, names = [], [], list(map(races.plain_name, methods))
    for index, (name, method) in enumerate(zip(("monte_carlo", "td"), methods, strict=True)):
        runs = min(_LEARNERS, s.runs)
        few = Call(name, rl.predict, world, method, runs, s.episodes, guesses, s.seed, checkpoints=frames)
        dots = Call(f"{name}_learners", estimates_table, few.as_argument, world)
        shapes.append(Call(f"{name}_shapes", shapes_table, comparison.as_argument, index, span, names[index], scored))
        tables = dots.as_argument, truth.as_argument, shapes[-1].as_argument
        chart = Call(f"{name}_chart", estimates_chart, *tables, hue_of(method), span, len(frames), index == TD)
        pictures.append(Picture(chart, f"The estimates of {runs} learners that use {method.name}, and the truth"))

    opening, top = races.opening_frame(len(frames)), (span[1] - span[0]) / 4 or 1.0
    at_opening = [each.result.iloc[opening] for each in shapes]
    verdict = races.race_verdict(comparison.result, stretches.result, at_opening, scored)
    errors = Call("errors", race_table, comparison.as_argument, races.race_title(verdict, methods), top, names)
    unit = "Stretches" if chain.result.continuing else "Episodes"
    chart = Call("error_chart", race_chart, errors.as_argument, hues_of(*methods), top, len(frames), unit)
    if chain.result.continuing:
        why = _never_ends(comparison.result)
    else:
        why = races.early_causes(verdict, methods, guesses_count=s.gamma > 0 and chain.result.episode_length() > 1)
    return Answer(
        races.who_leads(verdict, races.coloured_names(methods)) + why,
        [[*pictures, Picture(chart, "Each method's error as it learns", weight=1.2)]],
        verdict=verdict,
        scrubber=Scrubber(f"{unit} so far", [f"{done:,}" for done in frames], opening),
        finding="Each has its own step size." + _left_out(chain.result),
        onward=Onward("When does each method win?", "who_wins?wins_tab=contest"),
        methods=methods,
        numbers=[stretches, *shapes],
    )


def _never_ends(comparison: rl.Comparison) -> str:
    monte_carlo, td = races.coloured_names([summary.method for summary in comparison.summaries])
    ended = comparison.finished[-1] / comparison.episodes[-1]
    usable = f"so it can use only those that end ({percent(ended)})" if ended else "and none of them ends"
    return (
        f" This chain can go on for ever, so it is cut into stretches. {monte_carlo} needs a whole return, {usable}. "
        f"{td} learns from every step."
    )


def _left_out(chain: rl.Chain) -> str:
    unreached, scored, shown = (
        int((~chain.scored & ~chain.terminal).sum()),
        int(chain.scored.sum()),
        len(shown_states(chain)),
    )
    note = f" The dots show {shown} of the {scored} states that are scored." * (shown < scored)
    return note + f" The error leaves out {count(unreached, 'state')} that no episode reaches." * bool(unreached)


def read_guesses(text: str, terminal: Sequence[bool]) -> list[float]:
    """One for each state, whether or not the text gives any for the terminal ones.

    A lone comma between digits is a decimal comma, unless that leaves too few numbers.
    """
    n_states = len(terminal) - sum(terminal)
    items = re.split(r"[,;]?\s+|;", text.strip(" ,;[]()") or "0")
    if len(items) == 1 and text.count(",") + 1 in (n_states, len(terminal)):
        if text.count(",") == 1:
            raise BadInputError("The first guess may be one number or two. Write 0.5 for one, or 0, 5 for two.")
        items = items[0].split(",")
    numbers = [read_number(item) for item in items]
    if None in numbers:
        raise BadInputError(f"The first guess holds “{items[numbers.index(None)]}”, which is not a number.")
    if len(numbers) not in (1, n_states, len(terminal)):
        raise BadInputError(
            f"The first guess has {len(numbers)} numbers. Give one, or one for each of the {n_states} states."
        )
    given = iter(numbers * len(terminal))
    guesses = numbers if len(numbers) == len(terminal) else [0 if is_end else next(given) for is_end in terminal]
    with users_input():
        return checks.per_state("The first guess", guesses, len(terminal)).tolist()


RACE = Tab(
    "race",
    "Who learns sooner",
    "Which learns my chain sooner?",
    show,
    [S.td_alpha, S.guesses],
    [S.episodes, S.gamma, S.mc_alpha, S.visits, S.td, S.n, S.lam, S.runs, S.seed],
    presets=[
        Preset(
            "What if nothing is left to chance?",
            "Then Monte Carlo wins: after one drive home, it knows the minutes to go from every place. "
            "TD has only moved each guess to the next leg plus the next guess. This is the book's Example 6.1.",
            S.text.at(chains.DRIVE_HOME),
            S.guesses.at(chains.DRIVE_GUESSES),
            S.td_alpha.at(1.0),
            S.episodes.at(3),
            claim=lambda verdict: verdict.leaders == [MONTE_CARLO] and verdict.more_scattered is None,
        )
    ],
    box=S.text,
    under_box=under_box,
    topics="Markov reward process MRP driving home",
)
