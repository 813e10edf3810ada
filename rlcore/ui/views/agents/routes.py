"""Who earns more while training: each agent's route, the targets that lead it there, and its returns."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.boards import tiles_table
from rlcore.charts.earnings import earnings_chart, late_results, training_curves
from rlcore.charts.palette import hue_of, hues_of
from rlcore.charts.routes import edge_board, edge_cell, edge_table, route_table, routes_board
from rlcore.experiments.studies import late_mean
from rlcore.reading.maps import CLIFF
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.agents import MEDIAN, TRAINING, AgentSettings, words
from rlcore.ui.views.agents import AgentSettings as S
from rlcore.words import listed, short

_MOST_ROWS_ABOVE_A_CELL = 8
_HEIGHT = 400


class Verdict(NamedTuple):
    """An agent is its place among those chosen. All of this is about the last fifth of training."""

    leaders: list[int]  # the best, and those that are not clearly behind it
    trailer: int | None  # the one whose lag is explained
    # What makes up at least half of its lag. "risk" is the falls of an off-policy agent, behind an on-policy one.
    cause: Literal["risk", "falls", "steps", ""]
    is_lost: bool  # most runs of every agent do not reach a goal
    route_steps: list[int | None]  # of each agent's commonest route, where moves do not slip
    risky_cells: list[int]  # on that route, or on the likeliest: the cells from which one move can be a fall
    best_route_shares: list[float]  # of each agent's runs, those whose greedy policy is a best one


def show(s: AgentSettings) -> Answer:
    grid, comparison, agents = s.grid(), s.comparison(), s.learners()
    results = Call("results", late_results, comparison.as_argument, s.by_median)
    verdict = _verdict(s, comparison.result, results.result)
    shows_cell = (
        len(agents) <= 2
        and all(agent.looks_one_step for agent in agents)
        and grid.result.shape[0] <= _MOST_ROWS_ABOVE_A_CELL
        and Call("edge", edge_cell, grid.as_argument, s.gamma).result is not None
    )
    is_one_row = shows_cell or (len(agents) <= 2 and grid.result.shape[0] > 0.65 * grid.result.shape[1])
    board_height = s.board_height(len(agents) + is_one_row, 330 if is_one_row else 170)

    tiles, boards = Call("tiles", tiles_table, grid.as_argument), []
    for index, agent in enumerate(agents):
        ways = Call(f"ways_{index + 1}", route_table, comparison.as_argument, index, len(agents) > 2)
        name, look = f"board_{index + 1}", (grid.result.shape, hue_of(agent))
        if shows_cell:
            edge = Call(f"edge_{index + 1}", edge_table, grid.as_argument, agent, round(s.late_epsilon, 4))
            chart = Call(name, edge_board, ways.as_argument, edge.as_argument, tiles.as_argument, *look, _HEIGHT)
        else:
            chart = Call(name, routes_board, ways.as_argument, tiles.as_argument, *look, board_height)
        boards.append(Picture(chart, f"The route and last episodes of {agent.name}, on the grid"))

    scale, title = s.return_scale(), _title(verdict, agents)
    table = Call("returns", training_curves, comparison.as_argument, title, s.window, s.by_median, *scale)
    height = _HEIGHT if shows_cell else max(board_height, 300) if is_one_row else max(_HEIGHT + 40 - board_height, 240)
    chart = Call("returns_chart", earnings_chart, table.as_argument, hues_of(*agents), "Episodes", *scale, height)
    curves = Picture(chart, "What each agent earns in an episode, as it trains", weight=0.95)
    return Answer(
        _sentence(s, verdict, results.result),
        [[*boards, curves]] if is_one_row else [boards, [curves]],
        verdict=verdict,
        finding=_finding(s, shows_cell) + words.caveats(s, results.result["share_cut_off"].max()),
        onward=s.onward("Why does Monte Carlo get stuck?", "inside"),
        methods=agents,
        numbers=[results],
        data=[Call("episodes", rl.AgentComparison.to_frame, comparison.as_argument)],
    )


def _verdict(s: AgentSettings, comparison: rl.AgentComparison, results: pd.DataFrame) -> Verdict:
    grid, agents = s.grid().result, s.learners()
    earned, falls, steps = (
        [late_mean(getattr(training, measure)) for training in comparison.trainings]
        for measure in ("returns", "falls", "lengths")
    )
    best, *others = np.argsort(-results["earns"].to_numpy(), kind="stable").tolist()
    behind = [k for k in others if words.exceeds(s, earned[best], earned[k])]

    def cause_for(k: int) -> Literal["risk", "falls", "steps", ""]:
        gap = results.iloc[k, 1:] - results.iloc[best, 1:]
        if words.exceeds(s, falls[k], falls[best]) and 2 * words.fall_cost(grid) * gap["falls"] >= -gap["earns"]:
            is_risk = s.still_explores and agents[k].is_off_policy and not agents[best].is_off_policy
            return "risk" if is_risk else "falls"
        is_slow = words.exceeds(s, steps[k], steps[best]) and 2 * grid.step_reward * gap["steps"] <= gap["earns"]
        return "steps" if is_slow else ""

    is_risky = grid.outcome_falls().reshape(grid.n_cells, -1).sum(axis=1) > 0
    trailer = max(reversed(behind), key=lambda k: cause_for(k) == "risk", default=None)
    return Verdict(
        leaders=[k for k in (best, *others) if k not in behind],
        trailer=trailer,
        cause="" if trailer is None else cause_for(trailer),
        is_lost=bool((results["share_mostly_arriving"] < 0.5).all()),
        route_steps=[None if grid.slip else census.fate.steps for census in comparison.censuses],
        risky_cells=[int(is_risky[list(census.route.cells[:-1])].sum()) for census in comparison.censuses],
        best_route_shares=[float(np.isclose(c.returns, grid.best_return()).mean()) for c in comparison.censuses],
    )


def _title(verdict: Verdict, agents: Sequence[rl.Agent]) -> str:
    if len(agents) == 1:
        return "What an episode earns"
    if len(verdict.leaders) > 1:
        return "No clear leader"
    return f"{agents[verdict.leaders[0]].name} earns {'more' if len(agents) == 2 else 'most'}"


def _sentence(s: AgentSettings, verdict: Verdict, results: pd.DataFrame) -> str:
    agents = s.learners()
    names = list(map(named, agents))
    if len(agents) == 1:
        who = f"By the end, {names[0]} earns {words.amount(results['earns'][0])} an episode."
    elif verdict.trailer is None:
        who = "No agent is clearly ahead."
    else:
        who = f"{listed(names[k] for k in verdict.leaders)} {'does' if len(verdict.leaders) == 1 else 'do'}."

    if verdict.is_lost and verdict.cause != "risk":
        if min(verdict.best_route_shares) > 0.5:
            return f"{who} Most routes end in a hole, and rightly: on this map, heading for a goal pays no more."
        return f"{who} Most runs have not found a route to the goal."
    if verdict.trailer is None:
        if s.still_explores:
            return who
        same = " With no random moves, on-policy and off-policy targets are the same."
        is_mixed = len({agent.is_off_policy for agent in agents}) > 1
        return f"{who}{same * is_mixed} {words.optimism(s) * (not s.epsilon)}"
    best, name = verdict.leaders[0], names[verdict.trailer]
    if verdict.cause == "risk":
        whose = "Its" if len(verdict.leaders) == 1 else f"{names[best]}'s"
        return (
            f"{who} {whose} targets include its own random moves, so the edge looks costly. "
            f"{name}'s targets assume the best move, so it takes more risks and falls more often."
        )
    if not verdict.cause:
        return who
    symptom = "falls more often" if verdict.cause == "falls" else "takes more steps, and each step has a cost"
    habit = " It learns only when an episode ends, so until then it repeats its mistakes."
    return f"{who} {name} {symptom}." + habit * agents[verdict.trailer].can_average


def _finding(s: AgentSettings, shows_cell: bool) -> str:
    grid, parts = s.grid().result, []
    if grid.step_reward:
        fall = f", and a fall {short(words.fall_cost(grid))}" * (CLIFF in grid.tiles)
        parts.append(f"A step costs {short(-grid.step_reward)}{fall}.")
    if shows_cell:
        parts.append(f"A board is one of {s.runs} runs. A dot is the next move in one target, at its true value.")
    else:
        parts.append(f"A board shows the commonest outcome of {s.runs} runs, and a curve their {s.summary.lower()}.")
    if grid.slip and s.still_explores:
        parts.append("The curves include random moves, which stray from the arrows.")
    return " ".join(parts)


ROUTES = Tab[AgentSettings](
    "routes",
    "Safe or short",
    "Who earns more beside a cliff, and why?",
    show,
    [S.epsilon, S.alpha, S.agents],
    [S.summary, S.window, *TRAINING],
    presets=[
        Preset(
            "What if no move is random?",
            "Both take the edge, which is now safe. They still explore, because their values start at 0. "
            "That is too high, so each untried move looks best and gets tried.",
            S.epsilon.at(0.0),
            claim=lambda verdict: verdict.route_steps == [13, 13] and verdict.trailer is None,
        ),
        Preset(
            "What if random moves fade out?",
            "Q-learning overtakes, since the edge becomes safe. SARSA keeps its detour. "
            "Its high first guesses have worn off by then, so nothing makes it try the edge again.",
            S.decay.at(0.99),
            claim=lambda verdict: (
                verdict.leaders == [1] and verdict.route_steps[1] == 13 and verdict.best_route_shares[0] < 0.5
            ),
        ),
        Preset(
            "How does Monte Carlo fare?",
            "Worse than SARSA. It learns only when an episode ends, so until then it repeats its mistakes.",
            S.agents.at(["Monte Carlo", "SARSA"]),
            S.summary.at(MEDIAN),
            claim=lambda verdict: verdict.leaders == [1],
        ),
    ],
)
