"""What each agent earns while it explores, beside what it would earn with no random moves."""

import math
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.earnings import cost_chart, cost_table, late_results, return_span
from rlcore.charts.palette import hue_of
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.agents import TRAINING, AgentSettings, sweeps, words
from rlcore.ui.views.agents import AgentSettings as S
from rlcore.words import listed, percent

_EVALUATIONS = 20
_SLIGHT = 0.02  # of the best return


class Verdict(NamedTuple):
    """An agent is its place among those chosen. All of this is about the last fifth of training."""

    # How much less each earns than its greedy policy would: 0 if that is slight, and None if the policy may not end.
    losses: list[float | None]
    faller: int | None  # the one that loses most, if falls make up at least half of that
    has_best_route: bool  # its greedy policy beats all the others


def show(s: AgentSettings) -> Answer:
    return sweeps.show(s) if s.look == "sweep" else _by_episode(s)


def _by_episode(s: AgentSettings) -> Answer:
    grid, comparison, agents = s.grid().result, s.comparison(_EVALUATIONS), s.learners()
    results = Call("results", late_results, comparison.as_argument, s.by_median)
    verdict = _verdict(s, results.result)
    titles = [a.name + f" {_loses(loss)}" * (len(agents) < 4) for a, loss in zip(agents, verdict.losses, strict=True)]
    low, high = return_span(grid)
    span = min(low, 1.5 * low), high  # with room for an episode that has a fall
    table = Call("returns", cost_table, comparison.as_argument, titles, s.window, s.by_median, span)
    pictures, clearest = [], int(results.result["earns"].argmax())  # narrow charts have room for labels only there
    for index, agent in enumerate(agents):
        look = agent.name, hue_of(agent), span, len(agents) <= 2 or index == clearest, 380
        chart = Call(f"chart_{index + 1}", cost_chart, table.as_argument, *look)
        pictures.append(Picture(chart, f"What {agent.name} earns in an episode, with and without its random moves"))
    return Answer(
        _sentence(s, verdict),
        [pictures],
        verdict=verdict,
        finding=_finding(s, results.result),
        onward=sweeps.onward(s),
        methods=agents,
        numbers=[results],
        data=[Call("episodes", rl.AgentComparison.to_frame, comparison.as_argument)],
    )


def _verdict(s: AgentSettings, results: pd.DataFrame) -> Verdict:
    grid, greedy = s.grid().result, results["median_greedy_return"]
    gaps = (greedy - results["earns"]).tolist()
    losses = [
        None if math.isnan(gap) else gap * (gap > _SLIGHT * abs(best)) for gap, best in zip(gaps, greedy, strict=True)
    ]
    most = max(range(len(losses)), key=lambda k: losses[k] or 0)
    # On ice, a greedy policy falls too.
    if grid.slip or not losses[most] or 2 * words.fall_cost(grid) * results["falls"][most] < losses[most]:
        return Verdict(losses, None, False)
    return Verdict(losses, most, len(losses) > 1 and bool((greedy.drop(most) < greedy[most] - 1e-9).all()))


def _loses(loss: float | None) -> str:
    return "has no route yet" if loss is None else f"pays {words.amount(loss)}" if loss else "pays next to nothing"


def _sentence(s: AgentSettings, verdict: Verdict) -> str:
    names = list(map(named, s.learners()))
    if not s.still_explores and all(loss == 0 for loss in verdict.losses):
        return f"By the end it costs nothing, because no move is random. {words.optimism(s) * (not s.epsilon)}"
    losses = [f"{name} {_loses(loss)}" for name, loss in zip(names, verdict.losses, strict=True)]
    if any(verdict.losses):
        losses[next(k for k, loss in enumerate(verdict.losses) if loss)] += " an episode for it"
    sentence = f"By the end, {listed(losses)}."
    if verdict.faller is None or not s.still_explores:
        return sentence
    if verdict.has_best_route:
        return f"{sentence} {names[verdict.faller]} has found the best route, but its random moves make it fall."
    return f"{sentence} Most of what {names[verdict.faller]} pays is due to falls."


def _finding(s: AgentSettings, results: pd.DataFrame) -> str:
    text = f"A dot is one episode, and the solid line the {s.summary.lower()} of {s.runs} runs."
    worst = int(results["share_never_ending"].to_numpy().argmax())
    if (share := results["share_never_ending"][worst]) and not s.by_median:
        name = named(s.learners()[worst])
        text += (
            f" With no random moves {percent(share)} of {name}'s runs loop for ever, so the dashed line is a median."
        )
    return text + words.caveats(s, results["share_cut_off"].max())


_THREE = S.agents.at(["SARSA", "Q-learning", "Expected SARSA"])

EXPLORING = Tab[AgentSettings](
    "exploring",
    "The cost of exploring",
    lambda s: sweeps.QUESTIONS[s.swept] if s.look == "sweep" else "What does exploring cost?",
    show,
    [S.look, S.swept, S.epsilon, S.alpha],
    [S.agents, S.summary, S.window, *TRAINING],
    presets=[
        Preset(
            "Which ε earns the most?",
            "Here, none at all. Values start at 0, which is too high, so untried moves look best and get tried anyway. "
            "Random moves only add to the cost, and most of all for Q-learning.",
            S.look.at("sweep"),
            S.swept.at("ε"),
            _THREE,
            claim=lambda verdict: verdict.best_late == [0, 0, 0] and verdict.worst == 1,
        ),
        Preset(
            "Does a smaller step help SARSA?",
            "Yes, it earns more in the end. One unlucky fall moves its values less, so its route settles.",
            S.look.at("sweep"),
            S.agents.at(["SARSA"]),
            claim=lambda verdict: verdict.hurt == [0] and verdict.best_late[0] < 0.5,
        ),
    ],
    book=[
        Preset(
            "Figure 6.3",
            "Expected SARSA averages over the next move, so a large step size does not shake it as it does SARSA. "
            "The book's long run is 100,000 episodes, and this one is 2,000.",
            S.look.at("sweep"),
            _THREE,
            S.episodes.at(2000),
            S.runs.at(20),
            claim=lambda verdict: verdict.hurt == [0] and verdict.best == 2,
        )
    ],
)
