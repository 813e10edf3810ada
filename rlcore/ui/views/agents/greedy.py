"""What each agent earns while exploring, beside what its greedy policy would earn."""

import math

import pandas as pd

import rlcore as rl
from rlcore.tables.agents import exact_returns, late_results, measure_curves
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.text import named
from rlcore.ui.views.agents import words
from rlcore.ui.views.agents.pictures import band_note, curves, in_pairs, onward_tab, returns_table, training_curves
from rlcore.ui.views.agents.settings import SWEEPS, AgentSettings
from rlcore.ui.views.agents.words import amount
from rlcore.words import listed, percent

_EVALUATIONS = 20


def show(s: AgentSettings) -> Answer:
    comparison, agents = s.comparison(_EVALUATIONS), s.learners()
    results = Call("results", late_results, comparison.as_argument, s.by_median)
    exact = Call("exact", exact_returns, s.grid().as_argument, s.epsilon)
    table = returns_table(s, comparison)
    greedy_note = ["Exact, for the median run.", "✕: below the chart, or never ends."]
    pictures = [
        training_curves(s, table, height=390),
        curves(s, table, "greedy", "With no random steps (greedy)", greedy_note, height=390),
    ]
    arrivals = [
        f"{percent(share)} for {named(a)}" for a, share in zip(agents, results.result["greedy_arrives"], strict=True)
    ]
    return Answer(
        _cause(s, results.result),
        [pictures],
        finding=words.earnings(s, comparison.result.trainings)
        + f" The share of runs whose last greedy policy reaches a goal is {listed(arrivals)}."
        + _ceilings(s, exact.result)
        + words.late_start(s, table.result)
        + words.training_caveats(s, results.result),
        onward=onward_tab(s, "How do α and ε change what an agent earns?", SWEEPS),
        methods=agents,
        numbers=[results, exact],
        data=[Call("episodes", rl.AgentComparison.to_frame, comparison.as_argument)],
    )


def _cause(s: AgentSettings, results: pd.DataFrame) -> str:
    pairs = [
        f"{named(agent)} earns {amount(earns)} training "
        + (f"and {amount(greedy)} greedy" if math.isfinite(greedy) else "but, greedy, would mostly never finish")
        for agent, earns, greedy in zip(s.learners(), results["earns"], results["median_greedy_return"], strict=True)
    ]
    if words.still_explores(s):
        opening = "A training agent pays for its random steps, and its greedy policy does not."
    else:
        opening = "With no random steps left, training differs from the greedy policy only by still learning."
    return f"{opening} By the end, {'; '.join(pairs)}."


def _ceilings(s: AgentSettings, exact: pd.DataFrame) -> str:
    if not s.epsilon or s.decay < 1 or exact["return"].isna().any():
        return ""
    optimal, best, on_optimal_q = map(amount, exact["return"])
    text = f" The exact best return is {optimal} with no random steps, and {best} at this ε."
    aim = f" The optimal Q, which Q-learning aims at, earns {on_optimal_q} at this ε."
    return text + aim * (rl.QLearning.name in s.agents and s.gamma == 1)


def _measures(s: AgentSettings, comparison: Call[rl.AgentComparison]) -> Answer:
    measures = {
        "falls": ("Falls", "Falls an episode", band_note(s), (0, 1)),
        "arrives": ("Greedy policies that arrive", "Share of runs", "Sure to end, and mostly at a goal.", (0, 1)),
        "lengths": ("Episode length", "Steps", band_note(s), (10, 100)),
        "cut": ("Episodes cut off at the step cap", "Share of runs", "Band: ± 1 standard error.", (0, 1)),
    }
    pictures = []
    for name, (title, measure, note, span) in measures.items():
        table = Call(name, measure_curves, comparison.as_argument, name, s.window, s.by_median)
        pictures.append(
            curves(s, table, name, title, [note], measure=measure, span=span, log=name == "lengths", height=270)
        )
    return Answer("A return is lost in two ways: by falling, and by taking long.", in_pairs(pictures))
