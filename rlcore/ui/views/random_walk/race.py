"""Monte Carlo beside TD on the same episodes: thirty learners of each, and their error."""

from collections.abc import Sequence
from dataclasses import replace

import rlcore as rl
from rlcore.charts.palette import hues_of
from rlcore.charts.race import leads, race_chart, race_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.learners import piles_of_learners
from rlcore.ui.views.races import (
    MONTE_CARLO,
    TD,
    coloured_names,
    early_causes,
    opening_frame,
    plain_name,
    race_title,
    race_verdict,
    who_leads,
)
from rlcore.ui.views.random_walk import METHODS, SETUP, Walk
from rlcore.ui.walk_settings import value_span

_SHRINKING = "random_walk?walk_tab=steps&walk_small=0.1&walk_large=1&walk_power=0.7&walk_episodes=1000"


def online(s: Walk) -> Answer:
    methods = [s.monte_carlo(), s.method_named(s.td, s.td_alpha)]
    answer = _race(s, methods)
    return replace(
        answer,
        sentence=answer.sentence + early_causes(answer.verdict, methods, guesses_count=s.gamma > 0),
        finding="A walk starts in the middle and steps at random until it reaches an end. "
        "Both methods see the same walks, but each has its own step size.",
        onward=Onward("What does the step size trade?", "random_walk?walk_tab=steps"),
    )


def batch(s: Walk) -> Answer:
    methods = [rl.BatchMonteCarlo(s.batch_visits), rl.BatchTD()]
    answer, (monte_carlo, td) = _race(s, methods), coloured_names(methods)
    return replace(
        answer,
        sentence=f"{answer.sentence} {monte_carlo} averages the returns that followed each state. "
        f"{td} joins up steps from all the episodes, so a state also learns from its neighbours' visits.",
        finding="Each method replays all its episodes until its estimates settle, so neither needs a step size. "
        "At its defaults, this is the book's Figure 6.2.",
        onward=Onward("Why is Monte Carlo noisy and TD biased?", "bias_variance?bias_tab=estimates"),
    )


def _race(s: Walk, methods: Sequence[rl.Method]) -> Answer:
    walk, names = s.walk(), list(map(plain_name, methods))
    comparison, pictures, shapes, frames = piles_of_learners(s, walk, methods, names, s.episodes)
    span, opening = value_span(walk, s.initial), opening_frame(len(frames))
    stretches = Call("stretches", leads, comparison.as_argument)
    verdict = race_verdict(comparison.result, stretches.result, [each.result.iloc[opening] for each in shapes])
    top = round((span[1] - span[0]) / 4, 3)
    errors = Call("errors", race_table, comparison.as_argument, race_title(verdict, methods), top, names)
    chart = Call("error_chart", race_chart, errors.as_argument, hues_of(*methods), top, len(frames))
    return Answer(
        who_leads(verdict, coloured_names(methods)),
        [[*pictures, Picture(chart, "Each method's error as it learns", weight=1.1)]],
        verdict=verdict,
        scrubber=Scrubber("Episodes so far", [f"{done:,}" for done in frames], opening),
        methods=methods,
        numbers=[stretches, *shapes],
    )


RACE = Tab(
    "race",
    "Who learns sooner",
    "Which learns the values sooner?",
    online,
    [Walk.mc_alpha, Walk.td_alpha, Walk.states],
    [Walk.episodes, *METHODS, *SETUP],
    presets=[
        Preset(
            "What if the first guess is poor?",
            "Then Monte Carlo leads. Its average forgets the first guess at once. "
            "TD learns from its own guesses, so a poor start lingers.",
            Walk.initial.at(0.0),
            claim=lambda verdict: verdict.leaders[-1:] == [MONTE_CARLO] and verdict.held_back == TD,
        ),
        Preset(
            "What if rewards are noisy?",
            "At equal step sizes TD leads. A return adds up the noise of every step that follows, "
            "so Monte Carlo's learners scatter more. TD's target takes in the noise of only one step.",
            Walk.noise.at(0.5),
            Walk.mc_alpha.at(0.1),
            claim=lambda verdict: verdict.leaders == [TD] and verdict.more_scattered == MONTE_CARLO,
        ),
    ],
    elsewhere=[Onward("What if both steps shrink?", _SHRINKING)],
)
BATCH = Tab(
    "batch",
    "Same data, replayed",
    "Which gets more out of the same episodes?",
    batch,
    [Walk.episodes, Walk.states, Walk.batch_visits],
    SETUP,
    elsewhere=[Onward("How does joining up steps help?", "one_episode?episode_tab=batch")],
    topics="batch Figure 6.2",
)
