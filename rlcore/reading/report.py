"""What a reader tells the person who typed: why it refused, and what it left out."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 44


class ReadingError(ValueError):
    """Text that cannot be read. `line` counts from 1, and is None if the fault is the whole text's."""

    def __init__(self, cause: str, line: int | None = None, item: str = "", example: str = "") -> None:
        super().__init__(cause)
        self.cause, self.line, self.item, self.example = cause, line, item, example

    @property
    def message(self) -> str:
        """The place and the cause, without the example."""
        return self.cause if self.line is None else f"On line {self.line}: {self.cause}"

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.example else " "
        return f"{self.message} For example:{gap}{self.example}" if self.example else self.message


@contextmanager
def with_example(example: str) -> Iterator[None]:
    """Gives a right text to any refusal that has none of its own."""
    try:
        yield
    except ReadingError as error:
        error.example = error.example or example
        raise


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str  # such as "a comment"


def shown(item: str) -> str:
    return _BRIEF.repr(item)
