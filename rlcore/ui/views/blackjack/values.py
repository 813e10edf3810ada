"""Monte Carlo's and TD's values of each hand, beside the exact ones."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.blackjack import (
    Measure,
    block_errors,
    error_words,
    exact_values,
    learned_values,
    meeting_words,
    value_map,
)
from rlcore.charts.palette import NEUTRAL, hue_of
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.blackjack import BATCH, CHECKPOINTS, ERRORS, NATURALS, TERMS, Game, games_played
from rlcore.worlds.blackjack import SUMS

_OPENING = 10_000  # games
_CLEARLY = 1.5  # times as much


class Verdict(NamedTuple):
    """At the frame that the view opens on."""

    is_ace_harder: bool  # for Monte Carlo
    is_td_closer: bool
    td_lags: bool  # with a usable ace, its estimates are still well short of the true values


def show(s: Game) -> Answer:
    game = Call("game", rl.Blackjack).as_argument
    chain = Call("chain", rl.MDP.under, game, Call("policy", rl.Blackjack.sticking_on, game, s.stick).as_argument)
    methods: list[rl.Method] = [rl.MonteCarlo(), rl.BatchTD() if s.td == BATCH else rl.NStepTD(1, s.td_step)]
    size, frames = (1, CHECKPOINTS[-1], 0.0, s.seed), len(CHECKPOINTS)
    comparison = Call("comparison", rl.compare, chain.as_argument, methods, *size, checkpoints=CHECKPOINTS)
    errors = Call("errors", block_errors, comparison.as_argument)

    pictures = []
    measure: Measure = "error" if s.show == ERRORS else "value"
    for index, (name, method) in enumerate(zip(("monte_carlo", "td"), methods, strict=True)):
        table = Call(f"{name}_values", learned_values, comparison.as_argument, index, measure).as_argument
        words = Call(f"{name}_words", error_words, errors.as_argument, index, method.name).as_argument
        chart = Call(f"{name}_chart", value_map, table, words, measure, hue_of(method), frames, False)
        pictures.append(Picture(chart, f"{method.name}: the {measure} of each hand"))
    measure, title = ("met", "How often a hand is met") if s.show == ERRORS else ("value", "The true values")
    exact = Call("exact", exact_values, chain.as_argument, measure).as_argument
    words = Call("exact_words", meeting_words, exact, CHECKPOINTS, title).as_argument
    pictures.insert(0, Picture(Call("exact_chart", value_map, exact, words, measure, NEUTRAL, frames, True), title))

    verdict = _verdict(errors.result, comparison.result)
    return Answer(
        _sentence(s, verdict, *map(named, methods)),
        [pictures],
        verdict=verdict,
        scrubber=games_played(_OPENING),
        finding=f"Sticking on 20 gives the book's Figure 5.1. {NATURALS}",
        terms=TERMS,
        onward=Onward("When should you stick?", "blackjack?blackjack_tab=policies"),
        methods=methods,
        numbers=[errors],
    )


def _verdict(errors: pd.DataFrame, comparison: rl.Comparison) -> Verdict:
    monte_carlo, td = errors.loc[errors["games"] == _OPENING, "error"].to_numpy().reshape(2, 2)
    is_td_closer = np.hypot(*td) < 0.95 * np.hypot(*monte_carlo)
    moments = comparison.summaries[1].moments.at(CHECKPOINTS.index(_OPENING))
    learned, truth = (values.reshape(2, -1)[1] for values in (moments.mean, moments.truth))
    td_lags = learned @ truth < 0.75 * truth @ truth
    return Verdict(bool(monte_carlo[1] > _CLEARLY * monte_carlo[0]), bool(is_td_closer), bool(td_lags))


def _sentence(s: Game, verdict: Verdict, monte_carlo: str, td: str) -> str:
    hardest = "Those with a usable ace, because they are seldom met." if verdict.is_ace_harder else "Those seldom met."
    if s.td != BATCH:
        how = (
            "moves a little at each visit, so it lags near 0."
            if verdict.td_lags
            else "takes constant steps, so some noise always stays."
        )
    elif s.stick == SUMS[0]:
        how = "does the same, since this player never takes a card."
    else:
        how = "also learns from the hands that a card leads to."
    return f"{hardest} {monte_carlo} averages each hand's own games, so a rare hand stays noisy. {td} {how}"


VALUES = Tab(
    "values",
    "What a hand is worth",
    "Which hands are hardest to learn?",
    show,
    [Game.show, Game.stick, Game.td_step],
    [Game.td, Game.seed],
    topics="blackjack values usable ace Figure 5.1",
    presets=[
        Preset(
            "Can TD win at blackjack?",
            "Yes, once no step size holds it back. After you take a card, only the new hand matters, so batch TD "
            "learns from every game that met that hand.",
            Game.td.at(BATCH),
            Game.show.at(ERRORS),
            claim=lambda verdict: verdict.is_td_closer,
        ),
    ],
    elsewhere=[Onward("What if play is random?", "off_policy?off_tab=estimates&off_look=examples")],
)
