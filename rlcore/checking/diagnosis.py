"""Finding a name for what a wrong function does. A mistake is named only if it accounts for the function's results."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from types import FrameType
from typing import Any

import numpy as np

from rlcore.arrays import Floats
from rlcore.checking.cases import Case
from rlcore.checking.mistakes import Departure
from rlcore.checking.trial import FaultError, Trial

_SHORT = 12  # steps. Longer cases are slow to try every pair of mistakes on


def diagnose(trial: Trial, k: int, allowed: Sequence[Departure], known: Sequence[Departure]) -> tuple[Departure, ...]:
    """`k` is the shortest case that the function got wrong."""
    return _habit(trial, k) or _fewest(trial, k, allowed, known)


def _fewest(trial: Trial, k: int, allowed: Sequence[Departure], known: Sequence[Departure]) -> tuple[Departure, ...]:
    """One mistake or two that give the function's results, alone or on top of another right order."""
    short = [index for index, case in enumerate(trial.cases) if len(case) <= _SHORT]
    order, sizes = ([k, *short], (1, 2)) if k in short else ([*short, k], (1,))
    for size in sizes:
        for wrong in combinations(known, size):
            for departures in filter(_compatible, [wrong, *((*wrong, each) for each in allowed)]):
                misfit = next((index for index in order if not trial.fits(index, departures)), None)
                if misfit is None:
                    return wrong
                if misfit in short:  # a case that ruled one guess out is likely to rule out the next
                    order.insert(0, order.pop(order.index(misfit)))
    return ()


def _compatible(departures: Sequence[Departure]) -> bool:
    switches = [name for departure in departures for name in departure.switches]
    return len(switches) == len(set(switches))


def _habit(trial: Trial, k: int) -> tuple[Departure, ...]:
    """Mistakes that show without a version to compare with."""
    unchanged = all(map(np.array_equal, trial.results, (case.table for case in trial.cases)))
    for lost in _left_in_parameter(trial, trial.cases[k]):
        if not trial.same(k, lost, trial.results[k]) and (unchanged or trial.same(k, lost, trial.wanted[k])):
            words = (
                "It updates a new array, which is lost when it returns. "
                "`table = table + ...` and `table = table.copy()` make a new array, but `table += ...` changes the old."
            )
            return (Departure("no change" if unchanged else "new array", words, {}),)
    if unchanged and not trial.fault:
        words = "It leaves `table` as it was. Check that the update is reached, and that it assigns to `table[...]`."
        return (Departure("no change", words, {}),)
    if any(result[-1].any() for result in trial.results):
        return (Departure("terminal state", "It changes the terminal state, whose row must stay 0.", {}),)
    with suppress(FaultError):
        if not all(trial.same(j, trial.attempt(trial.cases[j]), trial.results[j]) for j in trial.differing[:20]):
            words = (
                "The same episode gave two answers. It should keep nothing between calls except in `counts`, so "
                "traces start again from 0. It should draw nothing at random: the actions taken are in `steps`."
            )
            return (Departure("remembers", words, {}),)
    return ()


def _left_in_parameter(trial: Trial, case: Case) -> list[Floats]:
    """Run the function as a debugger would, to see what each parameter that was given the table holds at the end."""
    table, left = case.table.copy(), list[Any]()

    def on_call(frame: FrameType, *_: Any) -> Any:
        names = [name for name, value in frame.f_locals.items() if value is table]

        def on_event(frame: FrameType, event: str, _: Any) -> Any:
            if event == "return":
                left.extend(frame.f_locals.get(name) for name in names)
            return on_event

        return on_event if names else None

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        with suppress(FaultError):
            trial.attempt(case, table)
    finally:
        sys.settrace(debugger)
    return [each for each in left if isinstance(each, np.ndarray) and each.shape == table.shape]
