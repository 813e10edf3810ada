"""Running a function on every case, beside the lab's rule."""

import traceback
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from rlcore.arrays import Floats
from rlcore.checking.cases import Case, cases_for
from rlcore.checking.mistakes import Checkable, Departure, right_version
from rlcore.checking.versions import entry, run
from rlcore.experiments.learning import learn
from rlcore.methods.agent import Agent
from rlcore.methods.your_function import ContractError, YourFunction, own_settings

_TOLERANCE = 4e-6  # of the largest value, which is wide enough for sums in 32 bits
_CANNOT_RUN = "Your function could not be run as update(table, steps, alpha, gamma)"


class FaultError(Exception):
    """The function gave no table to compare."""


class Trial:
    """What the function gave for each case, up to the first on which it gave no table."""

    def __init__(self, function: YourFunction, method: Checkable) -> None:
        self.function, self.right, self.settings = function, right_version(method), settings_of(method)
        # A function that does not ask for n, λ or ε has the method's written in. α and γ always vary.
        own = [name for name in own_settings(method) if function.takes(name)]
        own = [name for name in own if name != "power" or method.alpha is not None]  # 1/N has none
        varied = ("gamma",) if method.alpha is None else ("alpha", "gamma")
        cases, self.wanted = _answered_cases(method, (*varied, *own))
        self.results: list[Floats] = []
        self.fault: tuple[FaultError, Case] | None = None
        for case in cases:
            try:
                self.results.append(self.attempt(case))
            except FaultError as error:
                self.fault = error, case
                break
        self.cases = cases[: len(self.results)]
        self.differing = [k for k, result in enumerate(self.results) if not self.same(k, result, self.wanted[k])]

    def attempt(self, case: Case, table: Floats | None = None) -> Floats:
        if not any(map(self.function.takes, ("alpha", "gamma"))):
            raise FaultError(f"{_CANNOT_RUN}: it takes neither alpha nor gamma.")
        table, counts = case.table.copy() if table is None else table, np.zeros(case.table.shape)
        try:
            with np.errstate(all="ignore"):
                for steps in case.episodes:
                    self.function.learn(table, list(map(tuple, steps)), case.settings, counts)
        except ContractError as error:
            raise FaultError(error) from None
        except (Exception, SystemExit) as error:
            raise FaultError(_raised(error)) from None
        if table.shape != case.table.shape:
            raise FaultError(f"Your function changed the table's shape from {case.table.shape} to {table.shape}.")
        if not np.isfinite(table).all():
            key = tuple(np.argwhere(~np.isfinite(table))[0].tolist())
            value = "NaN, which is not a number" if np.isnan(table[key]) else "infinite"
            advice = "Look for a division by 0, or the mean of nothing."
            raise FaultError(f"Your function left {entry(key)} {value}. {advice}")
        return table

    def tolerance(self, k: int) -> float:
        return _TOLERANCE * max(1.0, np.abs(self.wanted[k]).max(), np.abs(self.cases[k].table).max())

    def same(self, k: int, one: Floats, other: Floats) -> bool:
        gap = np.abs(one - other).max()
        return bool(gap <= _TOLERANCE or gap <= self.tolerance(k))

    def fits(self, k: int, departures: Sequence[Departure]) -> bool:
        """Whether a version with these departures gives what the function gave for case k."""
        switches = {name: value for departure in departures for name, value in departure.switches.items()}
        with np.errstate(all="ignore"):
            return self.same(k, self.results[k], run(self.right, self.cases[k], **switches))


def settings_of(method: Checkable) -> dict[str, Any]:
    return {
        "alpha": method.alpha,
        "gamma": method.discount if isinstance(method, Agent) else 1.0,
        **own_settings(method),
    }


@lru_cache(maxsize=32)  # a class's homework is checked against one method
def _answered_cases(method: Checkable, varied: tuple[str, ...]) -> tuple[list[Case], list[Floats]]:
    cases = cases_for(settings_of(method), varied, has_actions=isinstance(method, Agent))
    return cases, [lab_result(method, case) for case in cases]


def lab_result(method: Checkable, case: Case) -> Floats:
    settings, start, n_actions = dict(case.settings), case.table[:-1], None
    gamma = settings.pop("gamma")
    if isinstance(method, Agent):
        settings["epsilon_decay"], n_actions = 1.0, start.shape[1]
    learned = learn(replace(method, **settings), case.as_episodes(), len(start), gamma, start, n_actions)
    return np.concatenate([learned, case.table[-1:]])


def _raised(error: BaseException) -> str:
    ours = __file__, YourFunction.learn.__code__.co_filename
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename not in ours]
    if not frames:
        return f"{_CANNOT_RUN}: {error}"
    line = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    where = f"line {line.lineno}" + (f", `{line.line}`" if line.line else "")
    return f"Your function raised {type(error).__name__} on {where}: {error}"
