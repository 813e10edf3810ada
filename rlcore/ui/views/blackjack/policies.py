"""The policies that Monte Carlo and Q-learning find, beside the best one."""

from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.blackjack import best_choices, learned_choices, mistake_words, mistakes, plain_words, policy_map
from rlcore.charts.palette import NEUTRAL, hue_of
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.blackjack import CHECKPOINTS, NATURALS, TERMS, Game, games_played

# No game is longer: from 12 with a usable ace, aces up to 21, and then again without one.
_LONGEST_GAME = 20
_DEAR = 0.3  # what a wrong choice costs, at a stake of 1
_MANY = 15  # hands


class Play(NamedTuple):
    """One agent's, after all its games."""

    has_dear_mistake: bool
    sticks_too_soon: bool
    worth: float


class Verdict(NamedTuple):
    monte_carlo: Play
    q_learning: Play


def show(s: Game) -> Answer:
    epsilon, frames = 0.0 if s.starts else s.epsilon, len(CHECKPOINTS)
    agents = [
        rl.MonteCarloControl(alpha=None, epsilon=epsilon, exploring_starts=s.starts, max_steps=_LONGEST_GAME),
        rl.QLearning(alpha=s.q_step, epsilon=s.epsilon, max_steps=_LONGEST_GAME),
    ]
    game = Call("game", rl.Blackjack).as_argument
    best = Call("best", best_choices, game).as_argument
    words = Call("best_words", plain_words, frames, "The best choice").as_argument
    chart = Call("best_chart", policy_map, best, best, words, NEUTRAL, frames, True)
    pictures, scores = [Picture(chart, "The best choice with each hand")], []
    for name, agent in zip(Verdict._fields, agents, strict=True):
        training = Call(name, rl.control, game, agent, 1, CHECKPOINTS[-1], s.seed, checkpoints=CHECKPOINTS).as_argument
        scores.append(Call(f"{name}_scores", mistakes, game, training))
        table = Call(f"{name}_choices", learned_choices, game, training).as_argument
        words = Call(f"{name}_words", mistake_words, scores[-1].as_argument, agent.name).as_argument
        chart = Call(f"{name}_chart", policy_map, table, best, words, hue_of(agent), frames, False)
        pictures.append(Picture(chart, f"{agent.name}: its choice with each hand"))

    verdict = Verdict(*(_play(each.result.iloc[-1]) for each in scores))
    return Answer(
        f"Stick above the line, and hit below it. {_why_wrong(s, *map(named, agents))}",
        [pictures],
        verdict=verdict,
        scrubber=games_played(CHECKPOINTS[-1]),
        finding=f"The first map is the book's Figure 5.2. {NATURALS}",
        terms=TERMS,
        onward=Onward("Why does Q-learning need no ratio?", "off_policy?off_tab=qlearning&off_look=ratio"),
        methods=agents,
        numbers=scores,
    )


def _play(last: pd.Series) -> Play:
    sticks_too_soon = last["wrong_sticks"] >= max(_MANY, 0.8 * last["wrong"])
    return Play(bool(last["dearest"] > _DEAR), bool(sticks_too_soon), last["worth"])


def _why_wrong(s: Game, monte_carlo: str, q_learning: str) -> str:
    if s.epsilon == 0:
        return (
            f"At ε = 0, {q_learning if s.starts else 'each agent'} repeats whichever action looks better, so one that "
            "had bad luck early may never be tried again."
        )
    if s.starts:
        return (
            f"Pale hands are close calls, which noise can flip. {monte_carlo} averages all its games. "
            f"{q_learning} forgets old ones, so it stays noisy."
        )
    return (
        f"{monte_carlo}'s returns include its later random moves, which make a hit look worse. "
        f"{q_learning}'s target assumes the best next move."
    )


POLICIES = Tab(
    "policies",
    "When to stick",
    "When should you stick?",
    show,
    [Game.starts, Game.epsilon, Game.q_step],
    [Game.seed],
    topics="blackjack policy exploring starts Figure 5.2",
    presets=[
        Preset(
            "What if nobody explores?",
            "Monte Carlo locks in costly mistakes. One early loss puts an action at −1, and a greedy player never "
            "tries it again.",
            Game.starts.at(False),
            Game.epsilon.at(0.0),
            claim=lambda verdict: verdict.monte_carlo.has_dear_mistake,
        ),
        Preset(
            "Can random play teach good play?",
            "Yes. Q-learning's target uses the best next action, whatever it then does. Monte Carlo learns what is "
            "best if random play follows, and so it sticks too soon.",
            Game.starts.at(False),
            Game.epsilon.at(1.0),
            claim=lambda verdict: (
                verdict.monte_carlo.sticks_too_soon and verdict.q_learning.worth > verdict.monte_carlo.worth
            ),
        ),
    ],
)
