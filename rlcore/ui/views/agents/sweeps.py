"""What agents earn early and late, at each step size or each chance of a random move."""

from typing import Literal, NamedTuple

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.earnings import centre, earnings_chart, sweep_curves
from rlcore.charts.palette import hues_of
from rlcore.experiments.studies import EARLY_EPISODES, late_episodes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.agents import AgentSettings, words
from rlcore.words import count, listed

QUESTIONS = {"α": "What does a large step size cost?", "ε": "What do more random moves cost?"}
_SETTINGS = {
    "alpha": (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0),
    "epsilon": (0.0, 0.01, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4),
}
_ACROSS = {"alpha": "Step size α", "epsilon": "Chance of a random move ε"}
_MUCH = 0.15  # of what is earned


class Verdict(NamedTuple):
    """An agent is its place among those chosen."""

    best_late: list[float]  # the setting at which each earns most in the last episodes
    hurt: list[int]  # those that then earn much less at the largest setting than at their best
    helped_early: bool  # in the first episodes, every agent earns more at the largest setting than at the smallest
    best: int  # the one that earns most at the largest setting
    worst: int


def show(s: AgentSettings) -> Answer:
    grid, agents, scale = s.grid(), s.learners(), s.return_scale(log=True)
    parameter: Literal["alpha", "epsilon"] = "alpha" if s.swept == "α" else "epsilon"
    size = {"runs": s.runs, "episodes": s.episodes, "seed": s.seed}
    sweep = Call("sweep", rl.sweep_agents, grid.as_argument, agents, parameter, _SETTINGS[parameter], **size)
    verdict = _verdict(s, sweep.result)
    early, late = min(EARLY_EPISODES, s.episodes), len(late_episodes(s.episodes))
    titles = _titles(s, verdict)
    table = Call("returns", sweep_curves, grid.as_argument, sweep.as_argument, titles, s.by_median, *scale)
    look = hues_of(*agents), _ACROSS[parameter], *scale, 380
    pictures = [
        Picture(Call(f"{panel}_chart", earnings_chart, table.as_argument, *look, panel), f"What agents earn {panel}")
        for panel in ("early", "late")
    ]
    held = f"ε = {s.epsilon:g}" if parameter == "alpha" else f"α = {s.alpha:g}"
    if parameter == "epsilon" and any(agent.can_average for agent in agents):
        held += f" (for Monte Carlo, {s.mc_alpha})"
    return Answer(
        _of_step_size(s, verdict) if parameter == "alpha" else _of_random_moves(s, verdict),
        [pictures],
        verdict=verdict,
        finding=f"The charts show the first {early:,} and the last {late:,} of {count(s.episodes, 'episode')}, "
        f"as the {s.summary.lower()} of {s.runs} runs at {held}."
        + words.caveats(s, sweep.result.late_cut.mean(axis=0).max()),
        onward=onward(s),
        methods=agents,
        numbers=[table],
        data=[Call("runs", rl.AgentSweep.to_frame, sweep.as_argument)],
    )


def onward(s: AgentSettings) -> Onward:
    if s.page == "cliff":
        return Onward("Who earns more on my own map?", "your_map?map_tab=routes")
    return Onward("Can I do it by hand?", "practice?practice_tab=problems")


def _verdict(s: AgentSettings, sweep: rl.AgentSweep) -> Verdict:
    late: Floats = centre(sweep.late, s.by_median)
    best = late.argmax(axis=1)
    hurt = [
        k
        for k, at in enumerate(best)
        if words.exceeds(s, sweep.late[:, k, at], sweep.late[:, k, -1])
        and late[k, at] - late[k, -1] > _MUCH * abs(late[k, at])
    ]
    helped = all(words.exceeds(s, early[:, -1], early[:, 0]) for early in sweep.early.swapaxes(0, 1))
    return Verdict(sweep.settings[best].tolist(), hurt, helped, int(late[:, -1].argmax()), int(late[:, -1].argmin()))


def _titles(s: AgentSettings, verdict: Verdict) -> list[str]:
    hurt = [s.agents[k] for k in verdict.hurt]
    whom = hurt[0] if len(hurt) == 1 else "every agent" if len(hurt) == len(s.agents) else "some agents"
    return [
        f"At first, a large {s.swept} helps" if verdict.helped_early else "At first",
        f"In the end, a large {s.swept} hurts {whom}" if hurt else "In the end",
    ]


def _of_step_size(s: AgentSettings, verdict: Verdict) -> str:
    agents = s.learners()
    if not verdict.hurt:
        return "At these settings, it costs little or nothing in the end."
    sentence = f"In the end, it lowers the return of {listed(named(agents[k]) for k in verdict.hurt)}."
    if s.epsilon and all(agents[k].needs_next_action for k in verdict.hurt):
        return f"{sentence} Random moves make its targets noisy, and a large step chases that noise."
    return f"{sentence} The larger the step, the more one unlucky target can undo."


def _of_random_moves(s: AgentSettings, verdict: Verdict) -> str:
    agents = s.learners()
    if not verdict.hurt:
        return "At these settings, they cost little or nothing in the end."
    sentence = f"They lower the return of {listed(named(agents[k]) for k in verdict.hurt)}."
    if not any(verdict.best_late):
        return f"{sentence} Here it is best to make none. {words.optimism(s)}"
    return sentence
