"""Why Q-learning needs no ratio: it learns the best policy's value, however randomly it behaves."""

import rlcore as rl
from rlcore.charts.off_policy import lines_by_episode
from rlcore.charts.palette import hues_of
from rlcore.charts.walk import walk_strip
from rlcore.tables.learning import walk_table
from rlcore.tables.maximisation import first_action_values, last_values, walk_to_steer
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.off_policy.sampling import BEHAVIOUR
from rlcore.ui.views.off_policy.settings import OffPolicy
from rlcore.words import fixed, listed

_GAMMA, _ALPHA, _RUNS = 0.9, 0.1, 100
_CHECKPOINTS = [1, *range(10, 301, 10)]
_AGENTS = {"q_learning": rl.QLearning, "sarsa": rl.Sarsa, "monte_carlo": rl.MonteCarloControl}


def show(s: OffPolicy) -> Answer:
    world = Call("world", walk_to_steer, _GAMMA).as_argument
    agents = [kind(alpha=_ALPHA, epsilon=s.randomness, gamma=_GAMMA) for kind in _AGENTS.values()]
    trainings = [
        Call(name, rl.control, world, agent, _RUNS, _CHECKPOINTS[-1], s.seed, checkpoints=_CHECKPOINTS).as_argument
        for name, agent in zip(_AGENTS, agents, strict=True)
    ]
    estimates = Call("estimates", first_action_values, world, trainings).as_argument
    last = Call("last", last_values, estimates)
    words = "What going right from C seems to be worth", f"Mean of {_RUNS} runs. Dashed: its worth with best play."
    chart = Call("chart_of_q", lines_by_episode, estimates, hues_of(*agents), (0, 1), *words, "Q(C, right)", height=320)
    story = f"Start in C. The right end pays 1, and γ = {_GAMMA}."
    Call("world_chart", walk_strip, Call("places", walk_table, rl.RandomWalk()).as_argument, story)

    q_learning, sarsa, monte_carlo = names = list(map(named, agents))
    ends = listed(f"{fixed(value, 2)} for {name}" for value, name in zip(last.result["value"], names, strict=True))
    return Answer(
        f"A ratio corrects for the later actions that the behaviour chose. {q_learning}'s target has none: it takes "
        f"the best next action, whatever is really done. {sarsa} and {monte_carlo} use the actions really taken, so "
        "with no ratio they learn what the behaviour earns.",
        [[Picture(chart, "Each agent's estimate of going right from the start")]],
        finding=f"With best play, going right is worth **{fixed(last.result['exact'].iloc[0], 2)}**. After "
        f"{_CHECKPOINTS[-1]} episodes the estimate is {ends}.",
        terms=dict([BEHAVIOUR]),
        onward=Onward("What does taking the best action cost?", "off_policy?off_tab=The+max"),
        methods=agents,
        numbers=[last],
    )
