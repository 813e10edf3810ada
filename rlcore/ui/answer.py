"""What a view returns: the cause, the picture that shows it, and what stands behind them."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber

# Side by side, or one above the other on a phone. A function draws what is no chart, such as a table.
Row: TypeAlias = Sequence[Picture | Callable[[], Any]]


class Onward(NamedTuple):
    """A question, and the address of its answer: `sweep?sweep_tab=Heat+map`."""

    question: str
    address: str


class Fold(NamedTuple):
    """A second look, worked out only once it is opened."""

    label: str
    answer: Callable[[], "Answer"]


@dataclass(frozen=True)
class Answer:
    """Sentences are Markdown. The cause stands above the rows of pictures, and the rest below them."""

    cause: str
    rows: Sequence[Row] = ()
    _: KW_ONLY
    world: Picture | None = None  # a small reminder of the setting, above the rows
    scrubber: Scrubber | None = None
    finding: str = ""  # what was measured
    terms: Sequence[tuple[str, str]] = ()  # words and their meanings, beside those of the glossary
    folds: Sequence[Fold] = ()
    onward: Onward | None = None
    methods: Sequence[rl.Method | rl.Agent] = ()
    equations: Sequence[tuple[str, str]] = ()  # a name and its LaTeX, beside the methods' own
    numbers: Sequence[Call[pd.DataFrame]] = ()  # what the sentences quote
    data: Sequence[Call[pd.DataFrame]] = ()  # further tables to download

    @property
    def pictures(self) -> list[Picture]:
        return [item for row in ([self.world], *self.rows) for item in row if isinstance(item, Picture)]
