"""A practice problem: its numbers, its answer and the slips that lead to other answers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from types import SimpleNamespace
from typing import NamedTuple

from rlcore.reading.numbers import read_number

_ROUNDING = 1e-9


class Marking(NamedTuple):
    right: bool
    slip: str | None = None


@dataclass(frozen=True)
class Problem:
    """A problem with `options` is multiple choice, and its answer is one of them."""

    numbers: SimpleNamespace  # what is given, and the steps on the way to the answer
    answer: float | str
    slips: Mapping[str, float] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    decimals: int = 2
    suitable: bool = True  # False if these numbers fail to make the problem's point

    @property
    def is_fair(self) -> bool:
        """Whether no reply could count as two of the answer and its slips."""
        results = [] if isinstance(self.answer, str) else [self.answer, *self.slips.values()]
        return self.suitable and all(abs(a - b) > 1.1 * 10.0**-self.decimals for a, b in combinations(results, 2))

    def mark(self, reply: str) -> Marking:
        """Raises ValueError if a number is wanted and the reply is not one."""
        if isinstance(self.answer, str):
            return Marking(reply == self.answer)
        value, tolerance = read_answer(reply), 10.0**-self.decimals / 2 + _ROUNDING
        slip = next((name for name, result in self.slips.items() if abs(value - result) <= tolerance), None)
        return Marking(abs(value - self.answer) <= tolerance, slip)


def read_answer(reply: str) -> float:
    """3.125, 3,125, 25/8, −0.5 or 85%, perhaps after an equals sign."""
    text = reply.rpartition("=")[2].strip().removesuffix(".")
    value = read_number(text.rstrip("%％"))
    if value is None or not math.isfinite(value):
        raise ValueError("That is not a number. Type one number, such as 3.125, 25/8, −0.5 or 85%.")
    return value / 100 if text.endswith(("%", "％")) else value
