"""What the lab reads of a Gymnasium environment. It never imports Gymnasium."""

from typing import Any

import numpy as np

from rlcore.worlds.tables import Marks

# Gymnasium's wrappers that only check, record or draw, and its step cap.
_HARMLESS_WRAPPERS = {
    "HumanRendering",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
    "TimeLimit",
}


def unwrapped(env: Any) -> Any:
    """The environment inside its wrappers, if its table tells the whole truth about `env`."""
    inner = getattr(env, "unwrapped", env)
    if not (hasattr(inner, "P") and hasattr(inner, "initial_state_distrib")):
        raise ValueError(
            "env must be a Gymnasium environment with a table `P` and an `initial_state_distrib`, "
            f"such as FrozenLake, CliffWalking or Taxi, not {type(inner).__name__}"
        )
    if getattr(inner, "fickle_passenger", False):
        raise ValueError("Taxi's table leaves its fickle passenger out. Make it with fickle_passenger=False.")
    changing = []
    while env is not inner:
        kind, env = type(env), getattr(env, "env", inner)
        if kind.__name__ not in _HARMLESS_WRAPPERS or not kind.__module__.startswith(("gymnasium.", "gym.")):
            changing.append(kind.__name__)
    if changing:
        raise ValueError(
            f"env is wrapped in {' and '.join(changing)}, which may change rewards, moves or states, and its table "
            "does not show that. Pass env.unwrapped for the plain world, or give MDP a table with the changes made."
        )
    return inner


def lake_marks(inner: Any) -> Marks | None:
    """FrozenLake's goal and holes, from its map. Other environments have none."""
    tiles = np.ravel(getattr(inner, "desc", [])).astype(str)
    if len(tiles) != len(inner.P) or not set(tiles) <= set("SFHG"):
        return None
    moves = [
        (state, landing)
        for state in range(len(tiles))
        for action in range(len(inner.P[state]))
        for chance, landing, _, _ in inner.P[state][action]
        if chance > 0
    ]
    states, landings = np.array(moves).T
    return Marks(landings, goals=tiles[landings] == "G", falls=(tiles[landings] == "H") & (landings != states))
