"""Sentences about what agents earn, and why."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.experiments.studies import late_episodes, late_mean
from rlcore.reading.maps import CLIFF
from rlcore.tables.agents import centre, first_episode
from rlcore.ui.text import named
from rlcore.ui.views.agents.settings import AgentSettings
from rlcore.words import fixed, listed, percent
from rlcore.worlds.grid import FALL_REWARD

OFF_POLICY = (rl.QLearning, rl.QLambda, rl.DoubleQLearning)
_NOTABLE_CUTS = _LITTLE = 0.05
_LEAST_EXPLORATION = 0.005


def amount(value: float) -> str:
    return fixed(value, 2 if abs(value) < 2 else 1)


def span(episodes: range) -> str:
    return f"episode {episodes.stop}" if len(episodes) == 1 else f"episodes {episodes.start + 1:,}–{episodes.stop:,}"


def still_explores(s: AgentSettings) -> bool:
    return bool(s.epsilon * s.decay ** late_episodes(s.episodes).start >= _LEAST_EXPLORATION)


def _no_random_steps(s: AgentSettings) -> str:
    return f"ε falls from {s.epsilon:g} to almost 0, so random steps stop" if s.epsilon else "No step is random"


def typical(s: AgentSettings, comparison: rl.AgentComparison) -> str:
    alike = (
        f"{round(s.runs * census.shares[census.fate])} for {named(agent)}"
        for agent, census in zip(s.learners(), comparison.censuses, strict=True)
    )
    return f"Each board shows the commonest outcome of {s.runs} runs: {listed(alike)} end that way."


def _leads(s: AgentSettings, lead: Floats) -> bool:
    return bool(stats.clear_sign(np.sign(lead) if s.by_median else lead) > 0)


def earns_most(s: AgentSettings, names: Sequence[str], returns: Floats) -> str:
    """From (runs, contenders)."""
    middles = centre(returns, s.by_median)
    order = np.argsort(-middles, kind="stable")
    amounts = [f"{names[k]} {'earns ' * (rank == 0)}{amount(middles[k])}" for rank, k in enumerate(order)]
    sentence = f"{listed(amounts)} an episode{', in the median run' * s.by_median}"
    if len(order) == 1:
        return f"{sentence}."
    first, second = order[:2]
    if amount(middles[first]) != amount(middles[second]) and _leads(s, returns[:, first] - returns[:, second]):
        return f"{sentence}."
    return f"{sentence}: no clear difference{' between the first two' * (len(order) > 2)}."


def earnings(s: AgentSettings, trainings: Sequence[rl.Training]) -> str:
    returns = np.stack([late_mean(training.returns) for training in trainings], axis=1)
    return f"In {span(late_episodes(s.episodes))}, {earns_most(s, [named(t.agent) for t in trainings], returns)}"


def reason(s: AgentSettings, trainings: Sequence[rl.Training], results: pd.DataFrame) -> str:
    """Why one agent earns less than the best. An off-policy one that falls is the lesson, so it is looked for first."""
    grid, agents = s.grid().result, [training.agent for training in trainings]
    earned, falls = ([late_mean(getattr(t, measure)) for t in trainings] for measure in ("returns", "falls"))
    best, *others = np.argsort(-results["earns"].to_numpy(), kind="stable")
    behind = [k for k in reversed(others) if _leads(s, earned[best] - earned[k])]
    cost = -FALL_REWARD if CLIFF in grid.tiles else grid.goal_reward - grid.hole_reward
    fallers = [
        k
        for k in behind
        if _leads(s, falls[k] - falls[best])
        and 2 * cost * np.mean(falls[k] - falls[best]) >= np.mean(earned[best] - earned[k])
    ]

    def against(k: int, column: str, unit: str) -> str:
        digits = int(abs(results[column][k] - results[column][best]) < 2 or results[column][best] < 1)
        own, rival = (fixed(value, digits) for value in results[column][[k, best]])
        return f"{own} {unit}, against {rival} for {named(agents[best])}"

    if still_explores(s) and not isinstance(agents[best], OFF_POLICY):
        for k in [k for k in fallers if isinstance(agents[k], OFF_POLICY)]:
            return (
                f"{named(agents[k])} plans as if it will never take a random step (**off-policy**), but it takes them, "
                f"and falls {against(k, 'falls_in_100', 'times in 100 episodes')}, whose targets count those steps "
                "(**on-policy**) and so keep it safer."
            )
    if (results["greedy_arrives"] < 0.5).all():
        return _lost(s, grid, results["median_greedy_return"])
    if not behind:
        return _no_gap(s, grid)
    loser = behind[0]
    name = named(agents[loser])
    if loser in fallers:
        symptom = f"it falls {against(loser, 'falls_in_100', 'times in 100 episodes')}"
    else:
        symptom = f"its episodes last {against(loser, 'steps', 'steps')}"
    if isinstance(agents[loser], rl.MonteCarloControl):
        return (
            f"{name} changes nothing until an episode ends, and then blames every move for the whole return. "
            f"So bad moves persist: {symptom}."
        )
    if not still_explores(s):
        return (
            f"{_no_random_steps(s)}, and each agent earns what its own route is worth. {name} no longer "
            f"explores, so it never finds a better one: {symptom}."
        )
    is_close = math.isclose(results["earns"][loser], results["earns"][best], rel_tol=_LITTLE)
    why = _targets(agents)
    if agents[loser].needs_next_action:
        why = "Its targets hold the steps really taken next, random ones too, and that noise keeps its route unsettled."
    return f"{name} earns {'a little ' * is_close}less: {symptom}. {why}"


def _lost(s: AgentSettings, grid: rl.Grid, greedy_returns: "pd.Series[float]") -> str:
    if np.isclose(greedy_returns, grid.best_return(), rtol=_LITTLE).all():
        return "Most routes end in a hole, and rightly: on this map, heading for a goal pays no more."
    fading = f" At γ = {s.gamma:g}, a distant goal counts for less." * (s.gamma < 1)
    return f"Most routes do not reach a goal yet: somewhere on the way, a wrong move still has the highest Q.{fading}"


def _no_gap(s: AgentSettings, grid: rl.Grid) -> str:
    opening = "No agent is clearly ahead. " * (len(s.agents) > 1)
    if not still_explores(s):
        return (
            f"{opening}{_no_random_steps(s)}. The action taken next is the best one, so on-policy and off-policy "
            "targets are the same, and exploring costs nothing."
        )
    if not grid.outcome_falls().any():
        return f"{opening}With nothing to fall into, a random step costs only a detour, so caution gains little."
    return f"{opening}{_targets(s.learners())}" + " Add an agent to compare." * (len(s.agents) == 1)


def _targets(agents: Sequence[rl.Agent]) -> str:
    kinds: dict[str, list[rl.Agent]] = {
        "Off-policy targets ({}) assume the best next step.": [a for a in agents if isinstance(a, OFF_POLICY)],
        "On-policy targets ({}) count the random steps too.": [a for a in agents if not isinstance(a, OFF_POLICY)],
    }
    return " ".join(text.format(", ".join(map(named, some))) for text, some in kinds.items() if some)


def late_start(s: AgentSettings, curves: pd.DataFrame) -> str:
    start = curves.query("panel == 'training'").groupby("agent")["episode"].min().max()
    return " The first episodes earn too little to fit the chart." * bool(start > first_episode(s.window, s.episodes))


def caveats(s: AgentSettings, late_cut: float) -> str:
    """Where a return is not what the word suggests."""
    text = ""
    if late_cut >= _NOTABLE_CUTS:
        text += (
            f" Returns stop at the cap of {s.cap:,} steps, which cuts off {percent(late_cut)} of the late "
            "episodes in the worst case. The exact lines have no cap."
        )
    if s.gamma < 1:
        text += " Returns here are plain sums of rewards: γ acts only on what the agents learn."
    return text


def training_caveats(s: AgentSettings, results: pd.DataFrame) -> str:
    cut = results["cut_episodes"][results["agent"] == rl.MonteCarloControl.name].sum()
    text = (
        f" The cap of {s.cap:,} steps cut off {cut:,} of Monte Carlo's {s.runs * s.episodes:,} episodes, "
        "and it learns from the return up to the cut."
    )
    return text * bool(cut) + caveats(s, results["late_cut"].max())
