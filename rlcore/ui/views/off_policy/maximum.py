"""What Q-learning's maximum costs: Sutton & Barto's Example 6.7."""

import pandas as pd

import rlcore as rl
from rlcore.charts.off_policy import lines_by_episode
from rlcore.charts.palette import hues_of
from rlcore.charts.walk import walk_strip
from rlcore.tables.maximisation import first_action_values, last_values, peaks, places, shares_going_left
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.off_policy.sampling import BEHAVIOUR
from rlcore.ui.views.off_policy.settings import OffPolicy
from rlcore.words import count, listed, percent, short

_MEAN = -0.1
_CHECKPOINTS = [1, 2, 3, 5, 7, *range(10, 50, 5), *range(50, 100, 10), *range(100, 301, 20)]
_AGENTS = {"q_learning": rl.QLearning, "double_q": rl.DoubleQLearning, "monte_carlo": rl.MonteCarloControl}
_TERMS = [BEHAVIOUR, ("Maximisation bias", "the largest of several noisy estimates is, on average, too large.")]


def show(s: OffPolicy) -> Answer:
    world = Call("world", rl.maximisation_bias, s.actions, _MEAN, s.reward_noise).as_argument
    agents = [kind(alpha=s.alpha, epsilon=s.epsilon, max_steps=2) for kind in _AGENTS.values()]
    size = s.agent_runs, _CHECKPOINTS[-1], s.seed
    trainings = [
        Call(name, rl.control, world, agent, *size, checkpoints=_CHECKPOINTS).as_argument
        for name, agent in zip(_AGENTS, agents, strict=True)
    ]
    estimates = Call("estimates", first_action_values, world, trainings).as_argument
    shares = Call("shares", shares_going_left, world, trainings).as_argument
    highest, hues = Call("highest", peaks, estimates, shares), hues_of(*agents)

    last = Call("last", last_values, estimates)

    words = "What left seems to be worth", f"Mean of {s.agent_runs:,} runs. Dashed: the truth.", "Q(A, left)"
    estimate_chart = Call("estimate_chart", lines_by_episode, estimates, hues, (-0.12, 0.1), *words, height=320)
    words = "How often they go left", "Dashed: the best that ε allows.", "Share of runs"
    share_chart = Call("share_chart", lines_by_episode, shares, hues, (0, 1), *words, format=".0%", height=320)
    story = f"Start in A. Each action in B pays {short(_MEAN)} on average."
    Call("world_chart", walk_strip, Call("places", places, world).as_argument, story)

    peak, ends = highest.result.iloc[0], zip(agents, highest.result["last_share"], strict=True)
    return Answer(
        _cause(s, *agents[:2]),
        [
            [
                Picture(estimate_chart, "Each agent's estimate of going left"),
                Picture(share_chart, "The share going left"),
            ]
        ],
        finding=f"At its worst, {named(agents[0])} goes left in {percent(peak['share'])} of runs. At episode "
        f"{_CHECKPOINTS[-1]} the share is {listed(f'{percent(share)} for {named(agent)}' for agent, share in ends)}."
        + (_too_low(last.result, agents[-1]) if s.epsilon < 1 else ""),
        terms=dict(_TERMS),
        onward=Onward(
            "Can Q-learning learn blackjack from random play?",
            "blackjack?blackjack_tab=Policies&blackjack_starts=false&blackjack_epsilon=1",
        ),
        methods=agents,
        numbers=[highest, last],
    )


def _cause(s: OffPolicy, q_learning: rl.Agent, double: rl.Agent) -> str:
    target = f"Left loses {short(-_MEAN)} on average, and {named(q_learning)} values it by the best estimate in B."
    if s.actions == 1 or s.reward_noise == 0:
        lack = "one action in B" if s.actions == 1 else "no noise"
        return f"{target} With {lack}, there is no lucky estimate for its maximum to pick, so it adds no bias."
    return (
        f"{target} But the best of {count(s.actions, 'noisy estimate')} is just the luckiest: maximisation bias. "
        f"{named(double)} picks with one table and values with another, so luck does not carry over."
    )


def _too_low(last: pd.DataFrame, monte_carlo: rl.Agent) -> str:
    value, exact, standard_error = last[["value", "exact", "standard_error"]].iloc[-1]
    if value > exact - max(3 * standard_error, 0.005):
        return ""
    return (
        f" {named(monte_carlo)} uses real returns, yet ends too low, at {short(value, 2)}: after bad luck it avoids "
        "left, so a low estimate is seldom corrected. At ε = 1 it avoids nothing, and that bias goes."
    )
