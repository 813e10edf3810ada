"""From a table of transitions, as people write it, to the checked arrays that kernels read."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.engine.jobs import TooLargeError

MAX_WORLD_STATES = 100_000
MAX_ACTIONS = 16
MAX_OUTCOMES = 4_000_000
_SLACK = 1e-6  # how far from 1 probabilities may sum, as they do in single precision

Table: TypeAlias = Sequence[Any] | Mapping[int, Any]
Namer: TypeAlias = Callable[[int], str]


class Outcomes(NamedTuple):
    """Everything that can happen, each (outcomes,), in order of row."""

    rows: Ints
    probabilities: Floats
    successors: Ints
    rewards: Floats


class Marks(NamedTuple):
    """What a world's map says of each of its outcomes. Each is (outcomes,)."""

    landings: Ints  # the cell that it steps onto, even if that ends the episode
    goals: Flags
    falls: Flags  # from a cliff, or into a hole


def entries(name: str, table: Any, most: int, absent: Any = None) -> list[Any]:
    """The items of a list, or of a dict keyed by 0, 1, 2 and so on. `absent` stands in for a missing key."""
    checks.instance(name, table, (list, tuple, np.ndarray, Mapping), "a list, or a dict keyed by number")
    size = len(table)
    if isinstance(table, Mapping):
        for key in table:
            if not isinstance(key, Integral) or int(key) < 0:
                raise ValueError(f"{name} must be keyed by whole numbers from 0, not by {reprlib.repr(key)}")
        size = int(max(table, default=-1)) + 1
    if size > most:
        raise TooLargeError(f"{name} has {size:,} entries, and the limit is {most:,}")
    return [table.get(key, absent) for key in range(size)] if isinstance(table, Mapping) else list(table)


def state_entries(transitions: Table) -> list[Any]:
    states = checks.some("transitions", entries("transitions", transitions, MAX_WORLD_STATES))
    for state, entry in enumerate(states):
        if entry is None:
            raise ValueError(f"transitions has no entry for state {state}")
    return states


def checked_names(names: Iterable[str] | None, n_states: int) -> list[str]:
    listed = [str(name) for name in (range(n_states) if names is None else checks.some("state_names", names))]
    if not len(listed) == len(set(listed)) == n_states:
        raise ValueError(f"state_names must hold {n_states} different names, one a state")
    return listed


def require_outcomes(count: int) -> None:
    if count > MAX_OUTCOMES:
        raise TooLargeError(f"This world has {count:,} outcomes in all, and the limit is {MAX_OUTCOMES:,}")


def read_outcomes(listed: Sequence[Any], n_states: int, name: Namer) -> Outcomes:
    """`listed[row]` holds (probability, next_state, reward, ends) for each outcome, and `name` describes a row."""
    counts = [len(row) if isinstance(row, list | tuple | np.ndarray) else 0 for row in listed]
    require_outcomes(sum(counts))
    table = _as_table(chain.from_iterable(listed)) if all(counts) else None
    if table is None:
        row = next(row for row, count in enumerate(counts) if not count or _as_table(listed[row]) is None)
        raise ValueError(
            f"The outcomes of {name(row)} must be a list of (probability, next_state, reward, ends), "
            f"not {reprlib.repr(listed[row])}"
        )
    rows, (probabilities, successors, rewards, ends) = np.repeat(np.arange(len(counts)), counts), table.T
    successors = np.where(ends == 1, 0, successors)  # where an ending leads does not matter
    is_state = (successors >= 0) & (successors < n_states) & (successors == np.floor(successors))
    for valid, column, rule in (
        ((ends == 0) | (ends == 1), ends, "`ends` must be True or False"),
        (is_state, successors, f"a next state must be a whole number from 0 to {n_states - 1}"),
        (np.abs(rewards) <= checks.MAX_MAGNITUDE, rewards, f"a reward must be within ±{checks.MAX_MAGNITUDE:g}"),
    ):
        if not valid.all():
            raise ValueError(f"In {name(rows[valid.argmin()])}, {rule}, not {column[valid.argmin()]:g}")
    probabilities = checked_probabilities(probabilities, rows, name)
    return Outcomes(rows, probabilities, np.where(ends == 1, n_states, successors).astype(np.uint32), rewards)


def _as_table(outcomes: Iterable[Any]) -> Floats | None:
    try:
        table = np.array(list(outcomes), dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None
    return table if table.shape[1:] == (4,) else None


def checked_probabilities(probabilities: Floats, rows: Ints, name: Namer) -> Floats:
    """The same, rescaled so that rounding leaves no row short of 1."""
    if not (valid := probabilities >= 0).all():
        wrong = valid.argmin()
        raise ValueError(f"The probabilities of {name(rows[wrong])} must be from 0 to 1, not {probabilities[wrong]:g}")
    totals = np.bincount(rows, probabilities)
    if not (valid := np.abs(totals - 1) <= _SLACK).all():
        raise ValueError(f"The probabilities of {name(int(valid.argmin()))} sum to {totals[valid.argmin()]:.7g}, not 1")
    return probabilities / totals[rows]


def checked_noise(reward_noise: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """(rows,), from one number, one for each state, or one for each state and action."""
    noise = checks.numbers("reward_noise", reward_noise)
    if noise.shape != shape[: noise.ndim] or (noise < 0).any():
        raise ValueError(f"reward_noise must be one number or an array of shape {shape}, and never negative")
    return np.broadcast_to(noise.T, shape[::-1]).T.ravel()


def end_at_terminals(outcomes: Outcomes, noise: Floats, legal: Flags) -> tuple[Outcomes, Flags]:
    """The same outcomes, in which arriving in a terminal state ends the episode, and which states are terminal.

    A state is terminal if every outcome of every action that it has leads back to it and pays exactly 0.
    """
    n_states, n_actions = legal.shape
    states, possible = outcomes.rows // n_actions, legal.ravel()[outcomes.rows] & (outcomes.probabilities > 0)
    eventful = (outcomes.successors != states) | (outcomes.rewards != 0) | (noise != 0)
    terminal = np.bincount(states, possible & eventful) == 0
    ends = np.append(terminal, True)[outcomes.successors]
    return outcomes._replace(successors=np.where(ends, n_states, outcomes.successors)), terminal


def start_tables(start: ArrayLike, n_states: int) -> dict[str, Any]:
    """The fields of `Dynamics` that say where episodes start, from a state or a probability for each."""
    chances = checks.numbers("start", start)
    if chances.ndim == 0:
        chances = (np.arange(n_states) == checks.whole("start", start, 0, n_states - 1)).astype(float)
    if chances.shape != (n_states,):
        raise ValueError(f"start must be a state or {n_states} probabilities, one a state, not shape {chances.shape}")
    chances = checked_probabilities(chances, np.zeros(n_states, np.int64), lambda _: "the start")
    starts = np.flatnonzero(chances)
    cumulative, guide = _sampling_tables(chances[starts], np.array([0, len(starts)]))
    return {"starts": starts.astype(np.uint32), "start_cumulative": cumulative, "start_guide": guide}


def _sampling_tables(probabilities: Floats, first: Ints) -> tuple[Floats, Ints]:
    """`cumulative` and `guide`, as in `Dynamics`."""
    counts, cumulative = np.diff(first), np.ones(len(probabilities))
    for count in np.unique(counts[counts > 1]):  # row by row: one long sum would round small chances away
        places = first[:-1][counts == count, None] + np.arange(count - 1)
        cumulative[places] = probabilities[places].cumsum(axis=1).clip(max=1)
    passed_at = np.repeat(first[:-1], counts) + np.ceil(cumulative * np.repeat(counts, counts)).astype(np.int64)
    return cumulative, np.bincount(passed_at)[:-1].cumsum().astype(np.uint32)


def tabulate(outcomes: Outcomes, noise: Floats, n_actions: int, start: ArrayLike) -> Dynamics:
    """`noise` has an entry for each outcome. Outcomes that cannot happen are left out."""
    possible = outcomes.probabilities > 0
    probabilities, counts = outcomes.probabilities[possible], np.bincount(outcomes.rows[possible])
    first, n_states = np.append(0, counts.cumsum()), len(counts) // n_actions
    cumulative, guide = _sampling_tables(probabilities, first)
    width = int(counts[0])
    alike = (counts == width).all() and (probabilities.reshape(-1, width) == probabilities[:width]).all()
    return Dynamics(
        first=first.astype(np.uint32),
        successors=outcomes.successors[possible].astype(np.uint32),
        rewards=outcomes.rewards[possible].astype(float),
        noise=noise[possible].astype(float) if noise.any() else np.empty(0),
        probabilities=probabilities,
        cumulative=cumulative,
        guide=guide,
        n_states=n_states,
        n_actions=n_actions,
        width=width if alike else 0,
        **start_tables(start, n_states),
    )
