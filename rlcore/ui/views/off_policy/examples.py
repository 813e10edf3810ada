"""Sutton & Barto's Examples 5.4 and 5.5."""

import math

import pandas as pd
from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.charts.off_policy import errors_by_episode
from rlcore.charts.palette import hues_of
from rlcore.tables.maximisation import last_values
from rlcore.tables.off_policy import exact_answers, log_checkpoints, squared_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.off_policy.sampling import TD_EQUATION, TERMS, amount, briefly, runs_picture
from rlcore.ui.views.off_policy.settings import HAND, OffPolicy, both_chances
from rlcore.ui.views.verdicts import divergences
from rlcore.words import count, fixed, listed

_RUNS = 100


def show(s: OffPolicy) -> Answer:
    world, policy = _hand() if s.example == HAND else _loop()
    policies, methods = (policy, both_chances(s.first_action)), s.corrected()
    chain = Call("chain", rl.MDP.under, world.as_argument, *policies)
    exact = Call("exact", exact_answers, world.as_argument, *policies)
    size, kept = (_RUNS, s.long_episodes, 0.0, s.seed), log_checkpoints(s.long_episodes)
    comparison = Call("comparison", rl.compare, chain.as_argument, methods, *size, checkpoints=kept)
    errors = Call("errors", squared_errors, comparison.as_argument, chain.as_argument)

    value, variance = exact.result[["value", "variance"]].iloc[0]
    note = "Ordinary's is infinite in theory." if math.isinf(variance) else "Dashed: Ordinary's, exact."
    chart = Call(
        "error_chart", errors_by_episode, errors.as_argument, hues_of(*methods), f"Error, over {_RUNS} runs", note
    )
    runs = runs_picture(chain, methods, *size[1:], (-1, 1) if s.example == HAND else (0, 2))

    names, last = list(map(briefly, methods)), last_values(errors.result)
    finals = listed(f"{amount(round(error, 12))} for {name}" for error, name in zip(last["value"], names, strict=True))
    return Answer(
        _cause(s, value, variance, *names[:2]),
        [[runs, Picture(chart, "Each method's mean squared error at the start state")]],
        finding=f"After {count(s.long_episodes, 'episode')}, the mean squared error of these runs is {finals}."
        + (divergences(names, comparison.result.summaries) or _why_td_trails(last, names[-1])),
        terms=dict(TERMS),
        onward=Onward("Why does Q-learning need no ratio?", "off_policy?off_tab=No+ratio"),
        methods=methods,
        equations=[TD_EQUATION],
        numbers=[exact, errors],
    )


def _why_td_trails(last: pd.DataFrame, td: str) -> str:
    error, variance = last[["value", "variance"]].iloc[-1]
    if error < last["value"].max():
        return ""
    if 2 * variance > error:
        return f" Since its step size never shrinks, {td} keeps its noise, and ends last."
    return f" Early on, {td} hardly leaves its first guess, 0. That avoids the jumps, but leaves it last in the end."


def _hand() -> tuple[Call[rl.MDP], ArrayLike]:
    game = Call("game", rl.Blackjack).as_argument
    hand = Call("hand", rl.Blackjack.state, game, player=13, dealer=2, usable_ace=True)
    world: Call[rl.MDP] = Call("world", rl.MDP.starting_in, game, hand.as_argument)
    return world, Call("policy", rl.Blackjack.sticking_on, game, 20).as_argument


def _loop() -> tuple[Call[rl.MDP], ArrayLike]:
    return Call("world", rl.one_state_loop), [1, 0]


def _cause(s: OffPolicy, value: float, variance: float, ordinary: str, weighted: str) -> str:
    if s.example == HAND:
        world = f"An ace and a 2, against a 2, are worth {fixed(value)} if you stick on 20. Here play is random."
        others = f"{weighted} stays within ±1."
    else:
        world = "The policy always goes left, which loops back or, one time in ten, pays 1. Right pays 0."
        others = f"Every return that counts is 1, so {weighted} is exact once it has one."
    return (
        f"{world} Episodes that stray from the policy count for 0, and the others for more, so {ordinary} jumps: its "
        f"variance is {amount(variance)}. {others}"
    )
