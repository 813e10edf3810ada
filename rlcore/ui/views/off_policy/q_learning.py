"""Why Q-learning overestimates: one draw of noisy estimates, many such draws, and Sutton & Barto's Example 6.7."""

from typing import NamedTuple

import rlcore as rl
from rlcore import stats
from rlcore.charts.courses import courses_chart
from rlcore.charts.maximum import (
    SHORT_NAMES,
    TRIALS,
    as_courses,
    luck_chart,
    shares_table,
    targets_chart,
    targets_table,
    trials_table,
    with_title,
)
from rlcore.charts.palette import hue_of
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.off_policy import OffPolicy, no_ratio
from rlcore.words import count, listed, short

_MEAN = -0.1
_CHECKPOINTS = [1, 2, 3, 5, 7, *range(10, 50, 5), *range(50, 100, 10), *range(100, 301, 20)]
_AGENTS = {"q_learning": rl.QLearning, "double_q": rl.DoubleQLearning, "monte_carlo": rl.MonteCarloControl}
_STANDARD_ERRORS = 3
_CLEAR_GAP = 0.2  # in the share of runs that go left


class Verdict(NamedTuple):
    too_high: list[str]  # the methods whose targets average clearly above the truth
    lags: bool  # at some episode, Q-learning goes left clearly more often than both the others


def show(s: OffPolicy) -> Answer:
    return no_ratio.show(s) if s.look == "ratio" else _luck(s)


def _luck(s: OffPolicy) -> Answer:
    world = Call("world", rl.maximisation_bias, s.actions, _MEAN, s.reward_noise).as_argument
    agents = [kind(alpha=s.alpha, epsilon=s.epsilon, max_steps=2) for kind in _AGENTS.values()]
    trainings = [
        Call(
            name, rl.control, world, agent, s.agent_runs, _CHECKPOINTS[-1], s.seed, checkpoints=_CHECKPOINTS
        ).as_argument
        for name, agent in zip(_AGENTS, agents, strict=True)
    ]
    shares = Call("shares", shares_table, trainings)
    trials = Call("trials", trials_table, s.actions, _MEAN, s.reward_noise, s.seed).as_argument
    targets = Call("targets", targets_table, trials)

    errors = targets.result["value"].to_numpy().reshape(-1, TRIALS).T - _MEAN
    is_too_high = errors.mean(axis=0) > _STANDARD_ERRORS * stats.stderr(errors) + 1e-9
    own, *others = SHORT_NAMES
    gap = (shares.result[own] - shares.result[others].max(axis=1)).max()
    verdict = Verdict(
        [name for name, high in zip(SHORT_NAMES, is_too_high, strict=True) if high], bool(gap > _CLEAR_GAP)
    )

    hues, reach = dict(zip(SHORT_NAMES, map(hue_of, agents), strict=True)), 2.5 * max(s.reward_noise, 1)
    titles = _titles(s, verdict)
    one = Call("one_trial", with_title, trials, titles[0]).as_argument
    many = Call("all_trials", with_title, targets.as_argument, titles[1]).as_argument
    curves = Call("curves", as_courses, shares.as_argument, titles[2]).as_argument
    pictures = [
        Picture(Call("trial_chart", luck_chart, one, hues, reach), "One trial's estimate of each action"),
        Picture(Call("target_chart", targets_chart, many, hues, reach), "Each method's target in each trial", 1.05),
        Picture(
            Call("share_chart", courses_chart, curves, hues, (0, 1), "Runs that gamble", "", ".0%"),
            "How often each agent gambles",
            1.2,
        ),
    ]
    return Answer(
        _sentence(s, verdict, *map(named, agents[:2])),
        [pictures],
        verdict=verdict,
        scrubber=Scrubber("Trials so far", [str(trial + 1) for trial in range(TRIALS)]),
        finding=f"Every action loses {short(-_MEAN)} on average. {named(agents[2])}'s target is one real reward. "
        "In the last chart, the book's Figure 6.5, agents can gamble on these actions or walk away.",
        onward=Onward(
            "Can random play teach blackjack?",
            "blackjack?blackjack_tab=policies&blackjack_starts=false&blackjack_epsilon=1",
        ),
        methods=agents,
        numbers=[targets, shares],
    )


def _titles(s: OffPolicy, verdict: Verdict) -> tuple[str, str, str]:
    estimates = count(s.actions, f"{'noisy' if s.reward_noise else 'exact'} estimate")
    estimates = f"The luckiest of {s.actions} estimates" if s.reward_noise and s.actions > 1 else estimates
    aim = "aims" if len(verdict.too_high) == 1 else "aim"
    targets = f"{listed(verdict.too_high)} {aim} too high" if verdict.too_high else "None clearly aims too high"
    return estimates, targets, "Q-learning gambles more" if verdict.lags else "How often they gamble"


def _sentence(s: OffPolicy, verdict: Verdict, q_learning: str, double: str) -> str:
    if s.reward_noise == 0:
        hope = (
            f" {q_learning} still gambles longer, for another reason: its estimates start at 0, above the truth, "
            "and the largest stays there until it has tried every action."
        )
        return "With no noise, no estimate is lucky." + (hope if verdict.lags else " The largest is as good as any.")
    if s.actions == 1:
        return f"With one action it does not. {q_learning} has nothing to pick from, so good and bad luck count alike."
    return (
        f"{q_learning} takes the largest estimate as its target. These actions are equally good, so the largest is "
        f"just the luckiest. {double} asks a second table about that action, and the luck does not carry over."
    )


S = OffPolicy
Q_LEARNING = Tab(
    "qlearning",
    "Q-learning",
    lambda s: "Why does Q-learning need no ratio?" if s.look == "ratio" else "Why does Q-learning overestimate?",
    show,
    [S.look, S.actions, S.reward_noise, S.randomness],
    [S.alpha, S.epsilon, S.agent_runs, S.seed],
    topics="maximisation maximization bias double Q-learning no importance ratio",
    presets=[
        Preset(
            "What if there is one action?",
            "Then Q-learning is not fooled. The noise is the same, but with nothing to pick from, good and bad luck "
            "count alike.",
            S.actions.at(1),
            claim=lambda verdict: not verdict.too_high and not verdict.lags,
        ),
    ],
)
