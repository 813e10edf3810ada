"""Running a function beside the lab's rule, and saying what was found."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.checking.cases import LONGEST_N, N_ACTIONS, N_STATES, Case, cases_for
from rlcore.checking.mistakes import Checkable, Departure, allowances, mistakes, right_version
from rlcore.checking.versions import Version, entry, formula, number, run, shortened
from rlcore.experiments.learning import learn
from rlcore.methods.agent import Agent
from rlcore.methods.n_step_td import NStepTD

Update = Callable[[Any, Any, float, float], object]

_TOLERANCE = 1e-6  # wide enough for sums in 32 bits


@dataclass(frozen=True, repr=False)
class Report:
    passed: bool
    message: str
    mistakes: tuple[str, ...] = ()  # a short name for each that was recognised

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check(update: Update, method: Checkable) -> Report:
    """Try your own version of a method on small episodes, beside the lab's.

    `update(table, steps, alpha, gamma)` should change `table` in place for one finished episode. `table` is V or Q,
    with a last row of zeros for the terminal state. `steps` lists (state, action, reward, next_state, done).
    """
    checks.instance("update", update, Callable, "a function, update(table, steps, alpha, gamma)")
    right, n = right_version(method), method.n if isinstance(method, NStepTD) else 1
    cases, results, notes, fault = cases_for(method, method.alpha or 0.0, n), list[Floats](), set[str](), None
    for case in cases:
        try:
            results.append(_attempt(update, case, notes))
        except _FaultError as error:
            fault = f"{error}\n\n{_setting(case)}"
            break
    trial = _Trial(right, cases[: len(results)], results)
    wanted = [_lab_result(method, case) for case in trial.cases]
    differing = [k for k, result in enumerate(results) if not _same(result, wanted[k])]
    allowed = list(_choices(list(allowances(method))))
    allowance = next(filter(trial.is_explained_by, allowed), None) if differing else ()
    if allowance is not None:
        if fault:
            return Report(False, fault)
        notes |= {departure.words for departure in allowance}
        if n > LONGEST_N:
            notes.add("Every episode was shorter than n, so the estimate in the target was never needed.")
        verdict = f"Passed: your function does what {method.name} should on all {len(cases)} test episodes."
        return Report(True, " ".join([verdict, *(f"Note: {note}" for note in sorted(notes))]))

    k = next((k for k in differing if not any(trial.fits(k, each) for each in allowed)), differing[0])
    found = _habit(update, trial) or trial.explain(allowed, list(mistakes(method)))
    cause = " ".join(mistake.words for mistake in found) or "This is no mistake that the lab knows by name."
    parts = [f"Not yet: your function differs from {method.name}. {cause}", _difference(trial, k, wanted[k])]
    return Report(False, "\n\n".join([*parts, fault] if fault else parts), tuple(mistake.name for mistake in found))


class _FaultError(Exception):
    """The function gave no table to compare."""


def _attempt(update: Update, case: Case, notes: set[str]) -> Floats:
    table = case.table.copy()
    try:
        with np.errstate(all="ignore"):
            returned = update(table, [tuple(step) for step in case.steps], case.alpha, case.gamma)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        if not frames:
            raise _FaultError(
                f"Your function could not be run as update(table, steps, alpha, gamma): {error}"
            ) from None
        line = [frame for frame in frames if frame.filename == frames[0].filename][-1]
        where = f"line {line.lineno}" + (f", `{line.line}`" if line.line else "")
        raise _FaultError(f"Your function raised {type(error).__name__} on {where}: {error}") from None
    result: Any = table
    if returned is not None and returned is not table:
        if np.array_equal(table, case.table) and case.alpha:
            result = returned
            notes.add("It returns a new table. That was used, but it should change `table` in place.")
        elif isinstance(returned, np.ndarray) and returned.shape != table.shape:
            notes.add(
                f"It returns the wrong shape, {returned.shape}. That was ignored, since it changes `table` in place."
            )
    try:
        result = np.array(result, dtype=float)
    except (TypeError, ValueError):
        result = None
    if result is None or result.shape != case.table.shape:
        shape = f"a {type(returned).__name__}" if result is None else f"the wrong shape, {result.shape}"
        raise _FaultError(
            f"Your function gave {shape}. It should change `table`, of shape {case.table.shape}, in place."
        )
    if not np.isfinite(result).all():
        key = tuple(np.argwhere(~np.isfinite(result))[0].tolist())
        value = "NaN, which is not a number" if np.isnan(result[key]) else "infinite"
        raise _FaultError(f"Your function left {entry(key)} {value}. Look for a division by 0, or the mean of nothing.")
    return result


def _lab_result(method: Checkable, case: Case) -> Floats:
    n_actions = N_ACTIONS if isinstance(method, Agent) else None
    learned = learn(
        replace(method, alpha=case.alpha), [case.episode()], N_STATES, case.gamma, case.table[:-1], n_actions
    )
    return np.concatenate([learned, case.table[-1:]])


def _same(one: Floats, other: Floats) -> bool:
    return bool(np.abs(one - other).max() <= _TOLERANCE * max(1.0, np.abs(other).max() / 10))


def _choices(departures: Sequence[Departure]) -> Iterator[tuple[Departure, ...]]:
    """None of them, then each one, then each two."""
    for size in range(3):
        yield from filter(_compatible, combinations(departures, size))


def _compatible(departures: Sequence[Departure]) -> bool:
    switches = [name for departure in departures for name in departure.switches]
    return len(switches) == len(set(switches))


@dataclass(frozen=True)
class _Trial:
    """What the function gave for each case."""

    right: Version
    cases: list[Case]
    results: list[Floats]

    def fits(self, k: int, departures: Sequence[Departure]) -> bool:
        switches = {name: value for departure in departures for name, value in departure.switches.items()}
        return _same(self.results[k], run(replace(self.right, **switches), self.cases[k]))

    def is_explained_by(self, departures: Sequence[Departure]) -> bool:
        return all(self.fits(k, departures) for k in range(len(self.cases)))

    def explain(self, allowed: list[tuple[Departure, ...]], known: list[Departure]) -> tuple[Departure, ...]:
        """The fewest mistakes that give all the results, alone or on top of a right order."""
        for wrong in _choices(known):
            if any(_compatible(both := (*wrong, *each)) and self.is_explained_by(both) for each in allowed):
                return wrong
        return ()


def _habit(update: Update, trial: _Trial) -> tuple[Departure, ...]:
    """Mistakes that show without a version to compare with."""
    if all(np.array_equal(result, case.table) for result, case in zip(trial.results, trial.cases, strict=True)):
        words = "It leaves `table` as it was. `table = table + ...` makes a new array, but `table += ...` changes it."
        return (Departure("no change", words, {}),)
    if any(result[-1].any() for result in trial.results):
        return (Departure("terminal state", "It changes the terminal state, whose row must stay 0.", {}),)
    with suppress(_FaultError):
        if not all(map(_same, (_attempt(update, case, set()) for case in trial.cases), trial.results)):
            words = (
                "The same episode gave two answers. It should keep nothing between calls, so traces start again "
                "from 0, and draw nothing at random: the actions taken are in `steps`."
            )
            return (Departure("remembers", words, {}),)
    return ()


def _setting(case: Case) -> str:
    steps = shortened([f"({s}, {a}, {reward:g}, {after}, {done})" for s, a, reward, after, done in case.steps])
    return (
        f"With alpha = {case.alpha:g}, gamma = {case.gamma:g} and state {N_STATES} terminal:\n"
        f"  table = {case.table.tolist()}\n"
        f"  steps = [{', '.join(steps)}]  # (state, action, reward, next_state, done)"
    )


def _difference(trial: _Trial, k: int, wanted: Floats) -> str:
    case, result, working = trial.cases[k], trial.results[k], list[str]()
    run(trial.right, case, working)
    keys = [key for key in np.ndindex(wanted.shape) if abs(result[key] - wanted[key]) > _TOLERANCE]
    wrong = [f"{entry(key)} should end at {number(wanted[key])}, but yours is {number(result[key])}." for key in keys]
    length = f"{len(case.steps)} {'step' if len(case.steps) == 1 else 'steps'}"
    lines = "".join(f"\n  {line}" for line in shortened(working, most=20))
    opening = f"The shortest episode on which they differ has {length}. {_setting(case)}"
    return f"{opening}\n\nThe right arithmetic, with {formula(trial.right, case)}:{lines}\n\n{' '.join(wrong)}"
