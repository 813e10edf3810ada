"""Why TD's error can fall and then rise again: its learners pass through the truth."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts import dip as charts
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.exact.moments import why_not_exact
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.bias_variance import ALL_STATES, ERROR_PARTS, LEARNERS, WALK, Bias
from rlcore.words import count, percent, short

_CLEAR_RISE, _VISIBLE = 0.025, 0.002
_CLEAR_ERRORS = 3  # standard errors, where the numbers are simulated


class Verdict(NamedTuple):
    dip: int | None  # the episode with the lowest error, if the error clearly rises after it
    first_bias: float  # 0 if it is too small to see
    last_bias: float

    @property
    def passes_the_truth(self) -> bool:
        return self.first_bias * self.last_bias < 0


def show(s: Bias) -> Answer:
    walk, methods = s.walk(), s.methods()
    states = [k for k, name in enumerate(walk.state_names) if s.which in (name, ALL_STATES)]
    # Biases of opposite signs would cancel in a mean over states, so each is measured towards the first guess.
    sides = np.where(s.initial - walk.true_values()[states] < -1e-9, -1, 1).tolist() if len(states) > 1 else [1]
    moments = s.moments(s.horizon)
    monte_carlo, td = (
        Call(f"{each.name}_errors", charts.errors_table, each.as_argument, states, sides) for each in moments
    )
    chance = _CLEAR_ERRORS / s.runs**0.5 if why_not_exact(walk, methods[1]) else 0.0
    verdict = _verdict(td.result, chance)

    shown = charts.shown_episodes(s.horizon).tolist()
    few = Call(
        "few", rl.predict, walk, methods[1], charts.LEARNERS, s.horizon, s.first_values(), s.seed, checkpoints=shown
    )
    learners = Call("learners", charts.learners_table, few.as_argument, moments[1].as_argument, states, sides)
    title, sentence = _in_words(verdict)
    cause, why = _last_steps(s, states[0], verdict)
    course = Call("course", charts.course_table, td.as_argument, verdict.dip, title, cause)
    up = "Gap, towards the first guess" if len(states) > 1 else "Estimate minus true value"
    chart = Call("dip_chart", charts.dip_chart, course.as_argument, learners.as_argument, up)
    own, other = (short(errors.result["error"].iloc[-1], 3) for errors in (td, monte_carlo))
    at_the_end = f"{own} for {coloured('TD', TD)} and {other} for {coloured('Monte Carlo', MONTE_CARLO)}"
    at_the_end = f"about {own} for TD and Monte Carlo alike" if own == other else at_the_end
    return Answer(
        sentence,
        [[Picture(chart, "TD's learners, their average and their RMS error, by episode")]],
        verdict=verdict,
        finding=why or f"After {count(s.horizon, 'episode')}, the RMS error is {at_the_end}.",
        onward=Onward("When does Monte Carlo win?", "who_wins?wins_tab=contest&wins_initial=0"),
        methods=methods,
        equations=[ERROR_PARTS],
        numbers=[td, monte_carlo],
        data=[Call("simulated", rl.Comparison.to_frame, s.comparison(s.horizon).as_argument)],
    )


def _verdict(errors: pd.DataFrame, chance: float) -> Verdict:
    """`chance` is the share of the error that sampling could account for."""
    error, lowest = errors["error"], int(errors["error"].argmin())
    dips = lowest > 0 and error.iloc[-1] > (1 + _CLEAR_RISE + chance) * error[lowest] + _VISIBLE / 2
    biases = errors["bias"].where(errors["bias"].abs() > _VISIBLE + chance * error, 0.0)
    return Verdict(lowest if dips else None, float(biases.iloc[0]), float(biases.iloc[-1]))


def _in_words(verdict: Verdict) -> tuple[str, str]:
    """The chart's title, and the sentence."""
    learners = f"{coloured('TD', TD)}'s learners"
    if verdict.passes_the_truth:
        course = f"{learners} pass through the truth and go on beyond it."
        dip = f"Their error is lowest on the way through, at episode {verdict.dip}."
        return "TD passes through the truth", f"{course} {dip if verdict.dip else 'Here that makes no clear dip.'}"
    if verdict.dip:
        rise = "It rises again although, on average, they do not end beyond the truth."
        return "TD's error dips", f"The error of {learners} is lowest at episode {verdict.dip}. {rise}"
    if not verdict.first_bias:
        then = "drift away from it" if verdict.last_bias else "only scatter around it"
        return (
            f"TD's learners {then.replace(' it', ' the truth')}",
            f"Here there is no dip. {learners} start at the truth, and {then}.",
        )
    return (
        "TD nears the truth from one side",
        f"Here there is no clear dip. On average, {learners} have not gone beyond the truth.",
    )


def _last_steps(s: Bias, state: int, verdict: Verdict) -> tuple[str, str]:
    """A label and a sentence on where the learners end, if an episode's last step from the state leans that way."""
    if s.which == ALL_STATES or not verdict.last_bias or verdict.first_bias * verdict.last_bias > 0:
        return "", ""
    # That step never comes back, so it points to the end that the walk reaches.
    last, usual, way = s.walk(gamma=1.0).true_values()[state], s.right, "right"
    if verdict.last_bias < 0:
        last, usual, way = 1 - last, 1 - usual, "left"
    if last < usual + 0.01:
        return "", ""
    pull = "↓ pulled down" if verdict.last_bias < 0 else "↑ pulled up"
    return (
        f"{pull} by last steps that go {way}",
        f"A constant step size favours a state's latest update. A walk that leaves {s.which} to the {way} is less "
        f"likely to come back, so {percent(last)} of its last steps go that way.",
    )


TAB = Tab(
    "dip",
    "TD's dip",
    "Why can TD's error dip and then rise?",
    show,
    [Bias.which, Bias.td_alpha, Bias.horizon],
    [*LEARNERS, *WALK],
    presets=[
        Preset(
            "What if TD starts at the truth?",
            "It drifts away. This bias needs no wrong guess, only a constant step size.",
            Bias.from_truth.at(True),
            claim=lambda verdict: not verdict.first_bias and verdict.last_bias < 0,
        ),
        Preset(
            "What if it starts on the other side?",
            "Then there is no dip. The learners settle before they reach the truth, so they never pass through it.",
            Bias.initial.at(0.0),
            claim=lambda verdict: verdict.dip is None and verdict.first_bias * verdict.last_bias > 0,
        ),
        Preset(
            "Does it show over all states?",
            "Yes, as in the book's Example 6.2. The first guess holds the estimates too near 0.5, and the latest steps "
            "push them too near 0 and 1. For a while the two cancel.",
            Bias.which.at(ALL_STATES),
            Bias.td_alpha.at(0.15),
            claim=lambda verdict: verdict.dip and verdict.passes_the_truth,
        ),
    ],
)
