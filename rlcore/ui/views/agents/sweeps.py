"""Early and late returns against the step size or the exploration rate."""

from typing import Literal

import numpy as np

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.experiments.studies import EARLY_EPISODES, AgentSweep, late_episodes
from rlcore.tables.agents import centre, sweep_curves
from rlcore.tables.learning import step_label
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.text import named
from rlcore.ui.views.agents import words
from rlcore.ui.views.agents.pictures import curves, returns_note
from rlcore.ui.views.agents.settings import AgentSettings

_SETTINGS = {
    "alpha": (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0),
    "epsilon": (0.0, 0.01, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4),
}
_CAUSES = {
    "alpha": "A large α moves values fast, which can help early, but lets one unlucky target undo much "
    "later. That hurts most where the target holds a random next action, as SARSA's does, or a whole return.",
    "epsilon": "Random steps have a price, so even the best agent earns less as ε grows. On-policy targets count that "
    "price, and off-policy ones ignore it. As ε goes to 0 there is none to count, and the two targets become the same.",
}
_NO_LUCK = (
    "A large α moves values fast, which can help early. Its usual price is that one unlucky target undoes much, "
    "but with no random steps and no slip there is little luck."
)


def show(s: AgentSettings) -> Answer:
    grid, agents = s.grid(), s.learners()
    parameter: Literal["alpha", "epsilon"] = "alpha" if s.swept == "α" else "epsilon"
    size = {"runs": s.runs, "episodes": s.episodes, "seed": s.seed}
    sweep = Call("sweep", rl.sweep_agents, grid.as_argument, agents, parameter, _SETTINGS[parameter], **size)
    table = Call("returns", sweep_curves, grid.as_argument, sweep.as_argument, s.by_median)
    phases = {"early": range(min(EARLY_EPISODES, s.episodes)), "late": late_episodes(s.episodes)}
    note = returns_note(s)
    pictures = [
        curves(s, table, phase, f"{phase.title()}: {words.span(episodes)}", note, across=parameter, height=390)
        for phase, episodes in phases.items()
    ]
    held = f"ε = {s.epsilon:g}" if parameter == "alpha" else _step_sizes(agents)
    early, late = (_at_best(s, sweep.result, returns) for returns in (sweep.result.early, sweep.result.late))
    return Answer(
        _NO_LUCK if parameter == "alpha" and not (s.epsilon or grid.result.slip) else _CAUSES[parameter],
        [pictures],
        finding=f"At {held}, and each at its best {s.swept}: early, {early} Late, {late}"
        + words.caveats(s, sweep.result.late_cut.mean(axis=0).max()),
        onward=Onward("What do the agents learn on my map?", "your_map?map_tab=Routes")
        if s.page == "cliff"
        else Onward("Can I work out these updates by hand?", "practice?practice_seed=0"),
        methods=agents,
        numbers=[table],
        data=[Call("runs", AgentSweep.to_frame, sweep.as_argument)],
    )


def _at_best(s: AgentSettings, sweep: AgentSweep, returns: Floats) -> str:
    best = centre(returns, s.by_median).argmax(axis=1)
    names = [f"{named(agent)} ({s.swept} = {sweep.settings[k]:g})" for agent, k in zip(sweep.agents, best, strict=True)]
    return words.earns_most(s, names, returns[:, np.arange(len(names)), best])


def _step_sizes(agents: list[rl.Agent]) -> str:
    """Monte Carlo has its own."""
    labels = {agent.can_average: step_label(agent) for agent in agents}
    return step_label(agents[0]) if len(set(labels.values())) == 1 else f"{labels[False]} (Monte Carlo: {labels[True]})"
