"""Sutton & Barto's Examples 5.4 and 5.5: ten learners of each kind of importance sampling, and their error."""

import math
from typing import NamedTuple

from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.charts.off_policy import (
    error_powers,
    errors_chart,
    exact_answers,
    log_checkpoints,
    runs_chart,
    runs_table,
    squared_errors,
)
from rlcore.charts.palette import hue_of, hues_of
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset
from rlcore.ui.text import coloured
from rlcore.ui.views.off_policy import HAND, LOOP, TD_EQUATION, TERMS, OffPolicy, both_chances

_RUNS, _DRAWN = 100, 10
_EARLY = 10  # checkpoints
_CLEARLY = 2  # times as much


class Verdict(NamedTuple):
    is_weighted_closer: bool  # than ordinary sampling, over the early episodes
    is_infinite: bool  # the exact variance of weight × return
    td_fades: bool  # it has the least error over the early episodes, and the most at the end


def show(s: OffPolicy) -> Answer:
    world, policy = _hand() if s.example == HAND else (Call("world", rl.one_state_loop), [1, 0])
    policies, methods = (policy, both_chances(s.first_action)), s.corrected()
    chain = Call("chain", rl.MDP.under, world.as_argument, *policies).as_argument
    exact = Call("exact", exact_answers, world.as_argument, *policies)
    size, kept = (s.long_episodes, 0.0, s.seed), log_checkpoints(s.long_episodes)
    comparison = Call("comparison", rl.compare, chain, methods, _RUNS, *size, checkpoints=kept)
    errors = Call("errors", squared_errors, comparison.as_argument, chain)
    by_method = errors.result.drop(columns="episodes").fillna(math.inf)
    early, last = by_method.head(_EARLY).sum(), by_method.iloc[-1]
    verdict = Verdict(
        bool(early["Ordinary"] > _CLEARLY * early["Weighted"]),
        math.isinf(exact.result["variance"][0]),
        early.idxmin() == last.idxmax() == methods[2].short_name,
    )

    pictures = []
    span, returns = ((-4.5, 4.5), (-1.0, 1.0)) if s.example == HAND else ((0.0, 3.0), (0.0, 1.0))
    for method, is_ordinary in zip(methods, (True, False), strict=False):
        name = method.short_name.lower()
        learned = Call(name, rl.predict, chain, method, _DRAWN, *size, checkpoints=kept).as_argument
        title = f"{method.short_name}: ten learners"
        runs = Call(f"{name}_runs", runs_table, chain, learned, title, span[1], is_ordinary).as_argument
        chart = Call(f"{name}_chart", runs_chart, runs, hue_of(method), span, returns, is_ordinary)
        pictures.append(Picture(chart, f"The estimates of ten learners that use {method.name}"))
    title = "Weighted beats Ordinary early" if verdict.is_weighted_closer else f"Error over {_RUNS} learners"
    title = "TD leads early, then falls behind" if verdict.td_fades else title
    powers = Call("powers", error_powers, errors.as_argument, title).as_argument
    chart = Call("error_chart", errors_chart, powers, hues_of(*methods))

    ordinary, weighted, td = (coloured(method.short_name, hue_of(method)) for method in methods)
    if s.example == HAND:
        story = (
            f"From an ace and a 2, the policy takes cards until 20. {td}'s first guess, 0, is luckily close, "
            "but its constant step keeps it noisy."
        )
    else:
        story = "The policy always goes left, which loops back or, one time in ten, pays 1. Going right pays nothing."
    return Answer(
        f"Episodes that stray from the policy weigh 0, so the rest weigh more. {ordinary} sampling averages weight × "
        f"return, which can exceed any return{' and here has infinite variance' * verdict.is_infinite}. "
        f"{weighted} sampling divides by the total weight, so it cannot.",
        [[*pictures, Picture(chart, "Each method's mean squared error at the start state", 1.25)]],
        verdict=verdict,
        finding=story,
        terms=TERMS,
        onward=Onward("Why does Q-learning need no ratio?", "off_policy?off_tab=qlearning&off_look=ratio"),
        methods=methods,
        equations=[TD_EQUATION],
        numbers=[exact, errors],
    )


def _hand() -> tuple[Call[rl.MDP], ArrayLike]:
    game = Call("game", rl.Blackjack).as_argument
    hand = Call("hand", rl.Blackjack.state, game, player=13, dealer=2, usable_ace=True)
    world: Call[rl.MDP] = Call("world", rl.MDP.starting_in, game, hand.as_argument)
    return world, Call("policy", rl.Blackjack.sticking_on, game, 20).as_argument


_AS_IN_THE_BOOK = OffPolicy.look.at("examples"), OffPolicy.long_episodes.at(10_000)
FIGURES = [
    Preset(
        "Figure 5.3: a blackjack hand",
        "Both kinds of sampling find the hand's value from random play. Weighted sampling errs far less at first, "
        "because it cannot exceed the possible returns, while one heavy game throws ordinary sampling past them.",
        *_AS_IN_THE_BOOK,
        claim=lambda verdict: verdict.is_weighted_closer,
    ),
    Preset(
        "Figure 5.4: infinite variance",
        "Each loop doubles an episode's weight, and makes it only about half as likely. So ordinary sampling keeps "
        "jumping, and its variance is infinite. Weighted sampling is exact from the first episode that pays.",
        *_AS_IN_THE_BOOK,
        OffPolicy.example.at(LOOP),
        claim=lambda verdict: verdict.is_infinite,
    ),
]
