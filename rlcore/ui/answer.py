"""What a view returns: its answer in a sentence, the picture of the cause, and what stands behind them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber

# Side by side, or one above the other on a phone. A function draws what is no chart, such as a table.
Row: TypeAlias = Sequence[Picture | Callable[[], Any]]


class Onward(NamedTuple):
    """A question, and the address of its answer: `random_walk?walk_tab=steps`."""

    question: str
    address: str


@dataclass(frozen=True)
class Answer:
    """The sentence stands above the rows of pictures, and the finding below them. Both are Markdown."""

    sentence: str
    rows: Sequence[Row] = ()
    _: KW_ONLY
    # What happened, worked out once from the tables that are drawn. Sentences, presets' claims and tests all read it.
    verdict: Any = None
    scrubber: Scrubber | None = None
    finding: str = ""
    terms: Mapping[str, str] = field(default_factory=dict)  # words in the sentences that the glossary lacks
    onward: Onward | None = None
    methods: Sequence[rl.Method | rl.Agent] = ()
    equations: Sequence[tuple[str, str]] = ()  # a name and its LaTeX, beside the methods' own
    numbers: Sequence[Call[pd.DataFrame]] = ()  # what the sentences quote
    data: Sequence[Call[pd.DataFrame]] = ()  # further tables to download

    @property
    def pictures(self) -> list[Picture]:
        return [item for row in self.rows for item in row if isinstance(item, Picture)]
