"""Tables of a typed chain."""

import pandas as pd

import rlcore as rl
from rlcore.reading.chains import ChainReading
from rlcore.words import short


def chain_values(chain: rl.Chain) -> pd.DataFrame:
    columns = {"true_value": chain.true_values(), "share_of_visits": chain.visit_weights()}
    return pd.DataFrame({"state": chain.state_names} | columns)


def chain_states(reading: ChainReading, chain: rl.Chain) -> pd.DataFrame:
    """For a graph, with the start lit."""
    rows = [
        (name, False, short(value, 2)) for name, value in zip(reading.state_names, chain.true_values(), strict=True)
    ]
    states = pd.DataFrame(
        [*rows, *((name, True, None) for name in reading.terminal_names)], columns=["name", "is_end", "value"]
    )
    return states.assign(lit=states.index == 0)


def chain_arrows(reading: ChainReading) -> pd.DataFrame:
    """For a graph, with those from the start lit."""
    index = {name: row for row, name in enumerate([*reading.state_names, *reading.terminal_names])}
    rows = [
        (
            index[name],
            index[to],
            f"{short(chance, 2)}: {'+' * (reward > 0)}{short(reward, 2)}",
            chance,
            index[name] == 0,
        )
        for name, to, chance, reward in reading.rows
        if chance
    ]
    return pd.DataFrame(rows, columns=["source", "target", "label", "weight", "lit"])


def first_step(reading: ChainReading, chain: rl.Chain) -> pd.DataFrame:
    """The terms of the start's Bellman equation."""
    values, rows = dict(zip(reading.state_names, chain.true_values(), strict=True)), reading.table()
    rows = rows[(rows["from"] == reading.state_names[0]) & (rows["probability"] > 0)]
    return rows.assign(next_value=[values.get(name, 0.0) for name in rows["to"]])
