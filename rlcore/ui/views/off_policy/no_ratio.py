"""Why Q-learning needs no ratio: its target does not depend on what the behaviour does next."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.courses import courses_chart
from rlcore.charts.maximum import as_courses, backup_chart, backup_table, first_action_values, walk_to_steer
from rlcore.charts.palette import hue_of, hues_of
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.off_policy import TERMS, OffPolicy

_GAMMA, _ALPHA, _RUNS = 0.9, 0.1, 100
_CHECKPOINTS = [1, *range(10, 301, 10)]
_AGENTS = {"q_learning": rl.QLearning, "sarsa": rl.Sarsa, "monte_carlo": rl.MonteCarloControl}
_NEAR = 0.02


class Verdict(NamedTuple):
    find_best: list[str]  # the agents whose estimate ends near the value of best play


def show(s: OffPolicy) -> Answer:
    world = Call("world", walk_to_steer, _GAMMA)
    agents = [kind(alpha=_ALPHA, epsilon=s.randomness, gamma=_GAMMA) for kind in _AGENTS.values()]
    size = _RUNS, _CHECKPOINTS[-1], s.seed
    trainings = [
        Call(name, rl.control, world.as_argument, agent, *size, checkpoints=_CHECKPOINTS).as_argument
        for name, agent in zip(_AGENTS, agents, strict=True)
    ]
    estimates = Call("estimates", first_action_values, world.as_argument, trainings)
    best, last = float(world.result.optimal_q()[world.result.start].max()), estimates.result.iloc[-1]
    verdict = Verdict([agent.short_name for agent in agents if abs(last[agent.short_name] - best) < _NEAR])

    pictures, taken = [], s.randomness / 2
    for index, (counted, uses) in enumerate([(0.0, "the best"), (taken, "the one taken")]):
        name, agent = list(_AGENTS)[index], agents[index]
        title = f"{agent.short_name} counts {uses}"
        backup = Call(f"{name}_backup", backup_table, world.as_argument, trainings[index], taken, counted, title)
        chart = Call(f"{name}_chart", backup_chart, backup.as_argument, hue_of(agent))
        pictures.append(Picture(chart, f"How often {agent.name}'s target uses each next action"))
    title = f"Only {verdict.find_best[0]} learns best play" if len(verdict.find_best) == 1 else "What each one learns"
    curves = Call("curves", as_courses, estimates.as_argument, title, best).as_argument
    chart = Call("value_chart", courses_chart, curves, hues_of(*agents), (0, 1), "Value of that step", "with best play")

    q_learning, sarsa, monte_carlo = map(named, agents)
    return Answer(
        f"A ratio corrects for the behaviour's choices. {q_learning} counts the best next action, whichever is taken, "
        f"so nothing needs correcting. {sarsa} and {monte_carlo} learn what the behaviour earns.",
        [[*pictures, Picture(chart, "Each agent's estimate of going right from the start", 1.6)]],
        verdict=verdict,
        finding=f"The walk's right end pays 1, and γ is {_GAMMA}.",
        terms=TERMS,
        onward=Onward("What does taking the best action cost?", "off_policy?off_tab=qlearning"),
        methods=agents,
        numbers=[estimates],
    )
