"""The steps of typed episodes, joined into one graph as batch TD sees them."""

from collections import Counter

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.exact.graphs import steps_from
from rlcore.experiments.worked import steps_of
from rlcore.words import short

_MOST_ARROWS = 8


def joined_states(worked: rl.Worked, method: int, state: int) -> pd.DataFrame:
    """With one method's values. There is an end unless every episode was cut."""
    log = worked.log
    rows: list[tuple[str, bool, str | None]] = [
        (name, False, "worth " * (index == state) + short(worked.values[method, index], 3))
        for index, name in enumerate(log.state_names)
    ]
    rows += [("end", True, None)] * (log.n_cut < len(log.episodes))
    return pd.DataFrame(rows, columns=["name", "is_end", "value"]).assign(
        lit=np.isin(range(len(rows)), _downstream(log, state))
    )


def joined_arrows(log: rl.EpisodeLog, state: int) -> pd.DataFrame:
    """Those that count towards one state's value are lit. While there are few, each reward has its own arrow."""
    steps = [(*step, times) for step, times in Counter(steps_of(log)).items()]
    moves, reward = pd.DataFrame(steps, columns=["state", "successor", "reward", "count"]), "reward"
    if len(moves) > _MOST_ARROWS or moves.groupby(["state", "successor"]).size().max() > 2:
        moves, reward = rl.transitions(log), "mean reward"
    labels = [
        f"{reward} {short(paid, 2)}\n{times:,} times" if times > 1 else f"reward {short(paid, 2)}"
        for times, paid in zip(moves["count"], moves["reward"], strict=True)
    ]
    columns = {"source": moves["state"], "target": moves["successor"], "label": labels}
    is_lit = moves["state"].isin(_downstream(log, state))
    return pd.DataFrame(columns | {"lit": is_lit, "weight": moves["count"] / moves["count"].max() / 2})


def _downstream(log: rl.EpisodeLog, state: int) -> list[int]:
    moves = rl.transitions(log)
    steps = steps_from(
        np.array([state]), moves["state"].to_numpy(), moves["successor"].to_numpy(), len(log.state_names)
    )
    return np.flatnonzero(np.isfinite(steps)).tolist()


def moves_table(log: rl.EpisodeLog) -> pd.DataFrame:
    moves, names = rl.transitions(log), np.array([*log.state_names, "(end)"], object)
    columns = {"from": names[moves["state"]], "to": names[moves["successor"]]}
    return pd.DataFrame(columns | {"times": moves["count"], "mean reward": moves["reward"]})
