"""A practice problem's path on a grid, as a graph."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rlcore.words import short


def path_cells(moves: Sequence[str]) -> pd.DataFrame:
    column, row = (np.cumsum([0, *(move == way for move in moves)]) for way in ("right", "down"))
    names = ["S", *[" "] * (len(moves) - 1), "G"]
    return pd.DataFrame({"name": names, "is_end": True, "x": column / column[-1], "y": 1 - row / row[-1]})


def path_arrows(rewards: Sequence[float], asked: int) -> pd.DataFrame:
    rows = [(t, t + 1, short(reward), 1.0 if t == asked else 0.3, t == asked) for t, reward in enumerate(rewards)]
    return pd.DataFrame(rows, columns=["source", "target", "label", "weight", "lit"])
