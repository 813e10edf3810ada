"""Why off-policy returns are noisy: a hundred walks drop into piles, each with its weight."""

import math
from typing import NamedTuple

import rlcore as rl
from rlcore.charts.courses import courses_chart
from rlcore.charts.off_policy import exact_answers, one_learner_table
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.weights import (
    WALKS,
    amount,
    balls_table,
    paths_table,
    piles_table,
    states_table,
    weights_chart,
    weights_table,
)
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.off_policy import HEAVIEST, TD_EQUATION, TERMS, OffPolicy

_HUES = {"Monte Carlo": MONTE_CARLO, "TD": TD}
_HEAVY = 3  # times an on-policy walk
_NAMES = [coloured(*each) for each in _HUES.items()]


class Verdict(NamedTuple):
    heavy: int  # the fewest walks that hold half of all the weight
    total: float  # of the weights, which average 1 in the long run
    noise: float  # the exact variance of weight × return, over that of the policy's own return
    is_even: bool  # every walk weighs 1
    has_jolt: bool  # a heavy walk paid 1

    @property
    def is_starved(self) -> bool:
        return self.total < WALKS / 10


def show(s: OffPolicy) -> Answer:
    chain, methods = s.chain().as_argument, s.corrected()[::2]
    walks = Call("walks", rl.sample_episodes, chain, WALKS, s.seed).as_argument
    weights = Call("weights", weights_table, walks, s.policy, s.behaviour)
    exact = Call("exact", exact_answers, s.world().as_argument, *s.policies())

    ranked = weights.result["weight"].sort_values(ascending=False, kind="stable")
    heavy = int(weights.result["is_heavy"].sum())
    noise = exact.result["variance"][0] / exact.result["own_variance"][0]
    has_jolt = (ranked * weights.result["pays"]).max() > _HEAVY
    verdict = Verdict(heavy, ranked.sum(), noise, bool((ranked == 1).all()), bool(has_jolt))

    featured = int(ranked.index[0 if s.episode == HEAVIEST else WALKS // 2])
    piles = Call(
        "piles_chart",
        weights_chart,
        Call("balls", balls_table, weights.as_argument, featured).as_argument,
        Call("paths", paths_table, walks, s.states, featured).as_argument,
        Call(
            "states", states_table, s.states, s.policy, s.behaviour, "Each ball is a walk, sized by weight"
        ).as_argument,
        Call("piles", piles_table, weights.as_argument).as_argument,
    )
    learned = [
        Call(name, rl.predict, chain, method, 1, WALKS, s.initial, s.seed).as_argument
        for name, method in zip(("monte_carlo", "td"), methods, strict=True)
    ]
    span, title = (
        (min(s.initial, 0.0), 1.2),
        "Heavy wins jolt Monte Carlo" if verdict.has_jolt else "Learning from these walks",
    )
    estimates = Call("estimates", one_learner_table, chain, learned, list(_HUES), span, title).as_argument
    chart = Call("estimates_chart", courses_chart, estimates, _HUES, span, "Estimated value", frames=WALKS + 1)
    return Answer(
        _sentence(verdict),
        [
            [
                Picture(piles, "The walks, piled up by what they paid", 1.25),
                Picture(chart, "The estimates as they learn"),
            ]
        ],
        verdict=verdict,
        scrubber=Scrubber("Walk", [*map(str, range(1, WALKS + 1)), "heaviest" if s.episode == HEAVIEST else "typical"]),
        finding=_finding(verdict),
        terms=TERMS,
        onward=Onward("Can the noise be tamed?", "off_policy?off_tab=estimates"),
        methods=methods,
        equations=[TD_EQUATION],
        numbers=[exact, weights],
    )


def _sentence(verdict: Verdict) -> str:
    if verdict.is_even:
        return "Here they are no noisier than usual. The behaviour is the policy itself, so every walk weighs 1."
    how = (
        "To learn about one policy from another, the behaviour, we weight each walk by multiplying a ratio for "
        "every step."
    )
    if verdict.is_starved:
        return f"{how} Here heavy walks are so rare that these all weigh very little."
    carry = "one solid ball carries" if verdict.heavy == 1 else f"{verdict.heavy} solid balls carry"
    return f"{how} Products are uneven: **the {carry} half the weight**."


def _finding(verdict: Verdict) -> str:
    monte_carlo, td = _NAMES
    if verdict.is_even:
        return ""
    if math.isinf(verdict.noise):
        noise = "is infinite: longer walks grow heavy faster than they grow rare"
    elif verdict.noise > 1.1:
        noise = f"is {amount(float(f'{verdict.noise:.2g}'))} times the on-policy one"
    else:
        noise = f"is {'actually below' if verdict.noise < 0.9 else 'close to'} the on-policy one"
    return (
        f"{monte_carlo} averages weight × return, whose variance {noise}. "
        f"{td} avoids the product, but its own guesses can lead it astray."
    )


WEIGHTS = Tab(
    "weights",
    "Weights",
    "Why are off-policy returns noisy?",
    show,
    [OffPolicy.policy, OffPolicy.behaviour, OffPolicy.states],
    [OffPolicy.episode, OffPolicy.td_alpha, OffPolicy.initial, OffPolicy.seed],
    topics="importance sampling ratio rho infinite variance behaviour",
    presets=[
        Preset(
            "What if the policies agree?",
            "Then every ratio is 1, so every walk weighs 1. This is plain on-policy learning, in which no walk can "
            "throw the average further than any other.",
            OffPolicy.behaviour.at(0.5),
            claim=lambda verdict: verdict.is_even,
        ),
        Preset(
            "What if walks are longer?",
            "More ratios are multiplied, so the weights grow even less equal. With the same two policies on nine "
            "states, the variance is infinite.",
            OffPolicy.states.at(9),
            claim=lambda verdict: math.isinf(verdict.noise),
        ),
    ],
)
