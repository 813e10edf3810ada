"""Argument checks. Each returns a plain value or raises ValueError with the name and range."""

import reprlib
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from rlcore.arrays import Floats, Ints

MAX_MAGNITUDE = 1e15
MAX_SEED = 2**63 - 1

_SHORT = reprlib.Repr()
_SHORT.maxother = 60  # enough to recognise a world or a method

T = TypeVar("T")


def _is_within(value: Any, low: float, high: float) -> bool:
    is_number = isinstance(value, (float, int, Real)) and not isinstance(value, bool)
    return is_number and low <= value <= high


def number(name: str, value: Any, low: float = -MAX_MAGNITUDE, high: float = MAX_MAGNITUDE) -> float:
    if not _is_within(value, low, high):
        raise ValueError(f"{name} must be a finite number from {low:g} to {high:g}, not {_SHORT.repr(value)}")
    return float(value)


def fraction(name: str, value: Any) -> float:
    return number(name, value, 0, 1)


def whole(name: str, value: Any, low: int, high: int) -> int:
    if not _is_within(value, low, high) or value != int(value):
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {_SHORT.repr(value)}")
    return int(value)


def one_of(name: str, value: T, options: Sequence[T]) -> T:
    if value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {_SHORT.repr(value)}")
    return value


def instance(name: str, value: T, kind: Any, expected: str) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {expected}, not {_SHORT.repr(value)}")
    return value


def some(name: str, values: Iterable[T]) -> list[T]:
    if not (listed := list(instance(name, values, Iterable, "a list"))):
        raise ValueError(f"{name} must hold at least one item")
    return listed


def checkpoints(values: Iterable[int], low: int, high: int) -> Ints:
    """Episode counts, in order and once each."""
    return np.unique([whole("each of checkpoints", count, low, high) for count in some("checkpoints", values)])


def numbers(name: str, values: Any) -> Floats:
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold numbers, not {_SHORT.repr(values)}") from None
    if not (np.abs(array) <= MAX_MAGNITUDE).all():
        raise ValueError(f"{name} must hold finite numbers from {-MAX_MAGNITUDE:g} to {MAX_MAGNITUDE:g}")
    return array


def per_state(name: str, values: Any, n_states: int) -> Floats:
    """One number for all states, or one for each, as an array of shape (n_states,)."""
    array = numbers(name, values)
    if array.shape not in ((), (n_states,)):
        raise ValueError(f"{name} must be one number or {n_states} numbers, one a state, not shape {array.shape}")
    return np.full(n_states, array)


def settle(frozen: object, **checked: object) -> None:
    """Store checked values on a frozen dataclass, so that equal settings print and hash alike."""
    vars(frozen).update(checked)
