"""Tables of typed episodes: their graph, their returns, and what each method makes of them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.experiments.given import learn_actions
from rlcore.experiments.worked import steps_of
from rlcore.tables.learning import step_label
from rlcore.words import operand, short

MOST_VISITS = 10
MOST_BY_HAND = 200
_MOST_TERMS = 8
_MOST_ARROWS = 8
_MOST_DOTS = 40  # for each state


def pair_table(worked: rl.Worked) -> pd.DataFrame:
    """The first two methods' values, a row a state, with the widest gap first."""
    first, second = worked.values[:2]
    gaps = np.where(np.isclose(first, second, rtol=1e-9, atol=1e-12), 0, np.abs(first - second))
    table = pd.DataFrame(
        {"state": worked.log.state_names, worked.methods[0].name: first, worked.methods[1].name: second}
    )
    return table.assign(gap=gaps).sort_values("gap", ascending=False, kind="stable")


def every_method_table(worked: rl.Worked) -> pd.DataFrame:
    labels = [method.name + ("" if method.is_batch else f", {step_label(method)}") for method in worked.methods]
    columns = [f"V({name})" for name in worked.log.state_names]
    return pd.DataFrame(worked.values, pd.Index(labels, name="method"), columns).reset_index()


def action_values_table(log: rl.EpisodeLog, agents: Sequence[rl.Agent]) -> pd.DataFrame:
    """Each agent's Q for the actions that were tried, after the episodes in order.

    A cut episode lacks the next action that SARSA's last target needs, so SARSA's column is then empty.
    """
    tried = sorted({pair for e in log.episodes for pair in zip(e.states, e.actions or (), strict=True)})
    states, actions = np.array(tried).T
    columns = {"state": np.array(log.state_names)[states], "action": np.array(log.action_names)[actions]}
    for agent in agents:
        if agent.needs_next_action and log.n_cut:
            columns[agent.name] = np.full(len(tried), np.nan)
        else:
            q = learn_actions(agent, log.episodes, len(log.state_names), len(log.action_names))
            columns[agent.name] = q[states, actions]
    return pd.DataFrame(columns)


def graph_states(worked: rl.Worked, method: int) -> pd.DataFrame:
    """With one method's values."""
    names, places = worked.log.state_names, np.arange(len(worked.log.state_names) + 1)
    values = [short(value, 3) for value in worked.values[method]]
    columns = {"name": [*names, "end"], "is_end": places == len(names), "value": [*values, None]}
    return pd.DataFrame(columns | {"lit": places < len(names)})


def graph_arrows(log: rl.EpisodeLog, lit: int) -> pd.DataFrame:
    """Those that leave one state are lit. While there are few, each reward of a move has an arrow of its own."""
    steps = Counter(steps_of(log))
    moves = pd.DataFrame(
        [(*step, times) for step, times in steps.items()], columns=["state", "successor", "reward", "count"]
    )
    if len(moves) > _MOST_ARROWS or moves.groupby(["state", "successor"]).size().max() > 2:
        moves = rl.transitions(log)
    labels = [
        f"{times:,} × {operand(reward, 2)}" for times, reward in zip(moves["count"], moves["reward"], strict=True)
    ]
    columns = {"source": moves["state"], "target": moves["successor"], "label": labels}
    return pd.DataFrame(columns | {"weight": moves["count"] / moves["count"].max() / 2, "lit": moves["state"] == lit})


def transitions_table(log: rl.EpisodeLog) -> pd.DataFrame:
    moves, names = rl.transitions(log), np.array([*log.state_names, "(end)"], object)
    return moves.assign(state=names[moves["state"]], successor=names[moves["successor"]])


def return_dots(log: rl.EpisodeLog, gamma: float, states: Sequence[int], by_visit: bool = False) -> pd.DataFrame:
    """How often each return followed each of these states. Where they are many, near ones are pooled."""
    names = dict(zip(log.state_names, told_apart(log.state_names), strict=True))
    visits = rl.visit_returns(log, gamma)
    visits = visits[visits["state"].isin([log.state_names[state] for state in states])]
    width = (np.ptp(visits["return"]) / _MOST_DOTS if len(visits) else 0) or 1.0
    keys = [
        visits["state"].map(names),
        visits["first"] | (not by_visit),
        (visits["return"] / width).round().rename("bin"),
    ]
    dots = visits.groupby(keys)["return"].agg(value="mean", times="size").reset_index()
    return dots.drop(columns="bin")


def value_marks(worked: rl.Worked, labels: Sequence[str], states: Sequence[int]) -> pd.DataFrame:
    """The first two methods' values in these states."""
    names = told_apart(worked.log.state_names)
    rows = [
        (names[state], label, values[state], short(values[state], 3), side == 0)
        for state in states
        for side, (label, values) in enumerate(zip(labels, worked.values, strict=False))
    ]
    return pd.DataFrame(rows, columns=["state", "method", "value", "label", "is_above"])


def return_terms(log: rl.EpisodeLog, index: int, gamma: float) -> pd.DataFrame:
    """For an episode's first few visits: each discounted reward that follows, and in the last column their sum.

    A cut episode has no returns, so its sums are shown as unknown.
    """
    episode, names, rows = log.episodes[index], told_apart(log.state_names, 16), []
    shown = min(len(episode), MOST_VISITS)
    for t, state in enumerate(episode.states[:shown]):
        terms, is_first = episode.discounted_rewards(gamma, t), state not in episode.states[:t]
        cells = [
            (str(t + k + 1), f"+ {operand(term, 2)}" if k else short(term, 2), False)
            for k, term in enumerate(terms[: shown - t])
        ]
        total = f"= {short(terms.sum(), 2)}" if episode.cut_at is None else "+ ? (cut)"
        cells += [("…", "…", False)] * (shown < len(episode)) + [("return", total, True)]
        rows += [(f"{t + 1}. {names[state]}", is_first, *cell) for cell in cells]
    return pd.DataFrame(rows, columns=["visit", "first", "step", "label", "is_sum"])


def by_hand_table(log: rl.EpisodeLog, index: int, gamma: float) -> pd.DataFrame:
    """An episode's returns, each worked out in two ways, and the running mean that each one joins. Empty if cut."""
    episode, visits, table = log.episodes[index], rl.visit_returns(log, gamma), []
    by_state = visits.groupby("state")["running_mean"]
    visits = visits.assign(number=by_state.cumcount() + 1, before=by_state.shift(fill_value=0.0))
    rows = visits[visits["episode"] == index]
    returns = [*rows["return"], 0.0]
    for t, row in enumerate(rows[:MOST_BY_HAND].to_dict("records")):
        rewards = episode.rewards[t : t + _MOST_TERMS]
        terms = [f"{short(gamma**k)} × " * (gamma < 1 and k > 0) + operand(r) for k, r in enumerate(rewards)]
        direct = " + ".join(terms + ["…"] * (t + _MOST_TERMS < len(episode)))
        backwards = f"{short(rewards[0])} + {gamma:g} × {operand(returns[t + 1])}"
        mean = f"{short(row['before'])} + ({short(returns[t])} − {operand(row['before'])}) / {row['number']}"
        table.append(
            {
                "State": row["state"],
                "Visit": "first" if row["first"] else "revisit",
                "Direct sum": f"{direct} = {short(episode.discounted_rewards(gamma, t).sum())}",
                "Backwards: R + γG′": f"{backwards} = {short(returns[t])}",
                "Every-visit mean: V + (G − V) / N": f"{mean} = {short(row['running_mean'])}",
            }
        )
    return pd.DataFrame(table)
