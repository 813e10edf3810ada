"""The two paths that cross at X, as graphs with a frame for each setting of a slider."""

from collections.abc import Sequence

import pandas as pd

import rlcore as rl
from rlcore.words import fixed, percent

_A, _B, _X_AFTER_A, _X_AFTER_B = range(4)
# Name, x, y. The last two are the ends.
_CROSSING = (("A", 0.0, 1.0), ("B", 0.0, 0.0), ("X", 0.5, 0.5), ("0", 1.0, 0.0), ("+1", 1.0, 1.0))
_APART = (("A", 0.0, 1.0), ("B", 0.0, 0.0), ("X", 0.42, 1.0), ("X", 0.42, 0.0), *_CROSSING[3:])


def settled_values(dependences: Sequence[float], shares_from_a: Sequence[float]) -> pd.DataFrame:
    """A row a frame: where each method settles at A, B and X, and the true chances of a reward of 1."""
    rows = []
    for dependence, p_a in zip(dependences, shares_from_a, strict=True):
        chain = rl.crossing_paths(dependence, p_a)
        truth, monte_carlo, td = chain.true_values(), rl.limit_values(chain, lam=1), rl.limit_values(chain, lam=0)
        rows.append((dependence, p_a, truth[_A], truth[_B], *monte_carlo[:3], *td[:3]))
    values = [f"{method}_{state}" for method in ("monte_carlo", "td") for state in "ABX"]
    return pd.DataFrame(rows, columns=["dependence", "share_from_A", "true_A", "true_B", *values])


def walked_states(values: pd.DataFrame, method: str) -> pd.DataFrame:
    """`method` is "monte_carlo" or "td". The states that its estimate of A rests on are lit."""
    return _states(values, _CROSSING, method, "ABX", lit="AX" if method == "td" else "A")


def walked_arrows(values: pd.DataFrame, method: str) -> pd.DataFrame:
    """For one walk from A, which ended in 0, and some from B, which ended in 1."""
    frames = []
    for share in values["share_from_A"]:
        walks = round(1 / share) - 1
        times, weight = "once" if walks == 1 else f"{walks} times", 0.25 + 0.08 * (walks - 1)
        frames.append(
            [
                (0, 2, "once", 0.25, True),
                (1, 2, times, weight, False),
                (2, 3, "from A", 0.25, True),
                (2, 4, "from B", weight, method == "td"),
            ]
        )
    return _arrows(frames)


def apart_states(values: pd.DataFrame, method: str) -> pd.DataFrame:
    """The world as it is, with an X on each path. `method` may be "true"."""
    return _states(values, _APART, method, "AB", lit="A")


def apart_arrows(values: pd.DataFrame) -> pd.DataFrame:
    frames = [
        [
            (_A, _X_AFTER_A, "", 0.6, True),
            (_B, _X_AFTER_B, "", 0.6, False),
            *_endings(2, 4, a, True),
            *_endings(3, 4, b, False),
        ]
        for a, b in zip(values["true_A"], values["true_B"], strict=True)
    ]
    return _arrows(frames)


def joined_states(values: pd.DataFrame) -> pd.DataFrame:
    """The world as TD sees it, with one X."""
    return _states(values, _CROSSING, "td", "ABX", lit="AX")


def joined_arrows(values: pd.DataFrame) -> pd.DataFrame:
    frames = [
        [
            (0, 2, f"{percent(share)} of walks", share, True),
            (1, 2, percent(1 - share), 1 - share, False),
            *_endings(2, 3, x, True),
        ]
        for share, x in zip(values["share_from_A"], values["td_X"], strict=True)
    ]
    return _arrows(frames)


def _endings(source: int, first_end: int, chance_of_1: float, lit: bool) -> list[tuple[int, int, str, float, bool]]:
    chances = [round(chance, 9) for chance in (1 - chance_of_1, chance_of_1)]
    return [(source, first_end + end, percent(chance), chance, lit) for end, chance in enumerate(chances) if chance]


def _states(
    values: pd.DataFrame, places: Sequence[tuple[str, float, float]], method: str, valued: str, lit: str
) -> pd.DataFrame:
    rows = [
        (frame, name, x, y, x == 1, fixed(row[f"{method}_{name}"], 2) if name in valued else None, name in lit)
        for frame, row in enumerate(values.to_dict("records"))
        for name, x, y in places
    ]
    return pd.DataFrame(rows, columns=["frame", "name", "x", "y", "is_end", "value", "lit"])


def _arrows(frames: Sequence[Sequence[tuple[int, int, str, float, bool]]]) -> pd.DataFrame:
    rows = [(frame, *arrow) for frame, arrows in enumerate(frames) for arrow in arrows]
    return pd.DataFrame(rows, columns=["frame", "source", "target", "label", "weight", "lit"])
