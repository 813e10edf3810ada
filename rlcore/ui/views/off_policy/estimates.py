"""Uncorrected, ordinary and weighted Monte Carlo beside TD, on another policy's walks."""

import math
from typing import NamedTuple

import rlcore as rl
from rlcore import stats
from rlcore.charts.learners import LEARNERS
from rlcore.charts.off_policy import learners_chart, learners_table
from rlcore.charts.palette import hue_of, hues_of
from rlcore.charts.race import race_chart, race_table
from rlcore.methods.uncorrected import Uncorrected
from rlcore.tables.learning import frame_episodes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.off_policy import TD_EQUATION, TERMS, OffPolicy, examples

_TOP = 0.5  # of the error's axis
_NOTES = ("no weights", "÷ number\nof walks", "÷ total\nweight", "")  # under each method's dots


class Verdict(NamedTuple):
    best: str | None  # the method whose error ends clearly below all the others'


def show(s: OffPolicy) -> Answer:
    return examples.show(s) if s.look == "examples" else _on_the_walk(s)


def _on_the_walk(s: OffPolicy) -> Answer:
    chain, methods = s.chain().as_argument, [Uncorrected(), *s.corrected()]
    comparison = Call("comparison", rl.compare, chain, methods, s.runs, s.episodes, s.initial, s.seed)
    verdict, hues, frames = _verdict(comparison.result), hues_of(*methods), frame_episodes(s.episodes).tolist()

    size = min(LEARNERS, s.runs), s.episodes, s.initial, s.seed
    learned = [
        Call(name, rl.predict, chain, method, *size, checkpoints=frames).as_argument
        for name, method in zip(("uncorrected", "ordinary", "weighted", "td"), methods, strict=True)
    ]
    learners = Call("learners", learners_table, chain, learned, _NOTES).as_argument
    dots = Call("learners_chart", learners_chart, learners, hues, (min(s.initial, 0.0), 1.5), len(frames))
    title = f"{verdict.best} ends with the least error" if verdict.best else "No clear winner"
    errors = Call("errors", race_table, comparison.as_argument, title, _TOP, dashed=[True, False, False, False])
    curves = Call("error_chart", race_chart, errors.as_argument, hues, _TOP, len(frames))

    names = {method.short_name: coloured(method.short_name, hue_of(method)) for method in methods}
    uncorrected, ordinary, weighted, td = names.values()
    if s.policy == s.behaviour:
        how = f"The policies are the same, so {uncorrected}, {ordinary} and {weighted} are all plain Monte Carlo."
        finding = ""
    else:
        subject = "It" if verdict.best == methods[-1].short_name else td
        how = (
            f"{subject} uses one ratio at a time, which limits its noise. {ordinary} and {weighted} importance "
            "sampling both add up weight × return, so heavy walks sway them."
        )
        is_lucky = math.isclose(s.initial, s.chain().result.true_values()[s.chain().result.start])
        luck = ", and is lucky: its first guess is the start's true value" * is_lucky
        finding = f"{uncorrected} learns the behaviour's values. {td} is biased by its guesses{luck}."
    return Answer(
        (f"Here {names[verdict.best]} does. " if verdict.best else "None is clearly best here. ") + how,
        [[Picture(dots, "Each learner's estimate of the start state"), Picture(curves, "Each method's error")]],
        verdict=verdict,
        scrubber=Scrubber("Episodes so far", [f"{done:,}" for done in frames]),
        finding=finding,
        terms=TERMS,
        onward=Onward("Why does Q-learning need no ratio?", "off_policy?off_tab=qlearning&off_look=ratio"),
        methods=methods,
        equations=[TD_EQUATION],
        numbers=[errors],
    )


def _verdict(comparison: rl.Comparison) -> Verdict:
    last = {each.method.short_name: each.rmse[:, -1] for each in comparison.summaries if not each.diverged}
    best = min(last, key=lambda name: last[name].mean())
    is_clear = all(stats.clear_sign(errors - last[best]) for name, errors in last.items() if name != best)
    return Verdict(best if is_clear else None)


S = OffPolicy
ESTIMATES = Tab(
    "estimates",
    "Ordinary or weighted",
    lambda s: "Why does ordinary sampling overshoot?" if s.look == "examples" else "Which learns best off-policy?",
    show,
    [S.look, S.policy, S.behaviour, S.example, S.first_action],
    [S.states, S.episodes, S.long_episodes, S.td_alpha, S.initial, S.runs, S.seed],
    presets=[
        Preset(
            "Can Monte Carlo win off-policy?",
            "Yes. This policy nearly always wins, so nearly all the weight falls on returns of 1, and weighted "
            "sampling has little left to get wrong.",
            S.policy.at(0.7),
            S.behaviour.at(0.5),
            claim=lambda verdict: verdict.best == "Weighted",
        ),
    ],
    book=examples.FIGURES,
    topics="ordinary weighted importance sampling",
)
