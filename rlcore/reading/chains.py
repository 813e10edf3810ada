"""Reading a typed chain: a matrix, or a row a transition, as from, to, probability, reward."""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction

import pandas as pd

from rlcore.reading.items import Item, cells, check_decimal_marks
from rlcore.reading.lines import Line, content_lines
from rlcore.reading.names import MAX_TYPED_STATES, Names
from rlcore.reading.report import ReadingError, Skipped, with_example
from rlcore.reading.spacing import stem_of
from rlcore.reading.tables import NEXT, PROBABILITY, REWARD, STATE, Row
from rlcore.reading.transitions import START, transition_rows
from rlcore.words import count

Outcome = tuple[float, int, float, bool]  # probability, next state, reward, whether the episode ends

_END = re.compile(r"\W*(?:terminal|absorbing|final)(?: states?| is| are)*[:= ]+(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class ChainReading:
    state_names: list[str]  # in order of their first own row
    terminal_names: list[str]  # those with no row of their own
    rows: list[tuple[str, str, float, float]]
    skipped: list[Skipped] = field(default_factory=list, compare=False)

    @property
    def transitions(self) -> list[list[Outcome]]:
        """Each state's outcomes. One that ends the episode has the state itself as its next state."""
        index = {name: state for state, name in enumerate(self.state_names)}
        outcomes: list[list[Outcome]] = [[] for _ in index]
        for name, to, probability, reward in self.rows:
            outcomes[index[name]].append((probability, index.get(to, index[name]), reward, to not in index))
        return outcomes

    @property
    def summary(self) -> str:
        return f"{count(len(self.state_names), 'state')}, {count(len(self.rows), 'transition')}"

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=["from", "to", "probability", "reward"])


@with_example("A, B, 0.5, -1")
def read_chain(text: str) -> ChainReading:
    """A name with no row of its own is terminal. A header may put the columns in any order."""
    skipped: list[Skipped] = []
    if not (rows := transition_rows(content_lines(text, skipped), skipped)):
        raise ReadingError("The chain is empty. Type a row a transition: from, to, probability, reward.")
    check_decimal_marks([row[role] for row in rows for role in (PROBABILITY, REWARD)])
    states, ends = Names("state", MAX_TYPED_STATES), Names("terminal state")
    outcomes: dict[int, list[Row]] = {}
    for row in rows:
        outcomes.setdefault(states.index(row[STATE]), []).append(row)
    read = []
    for state, own in outcomes.items():
        for row, probability in zip(own, _probabilities(own), strict=True):
            names = states if row[NEXT] in states else ends
            if names is ends and (row[NEXT].value or 0) % 1 and not (row[STATE].value or 0) % 1:
                raise row[NEXT].refusal("{} stands where the next state belongs. The order is from, to, probability.")
            if probability:
                reward = row[REWARD].as_reward(row[NEXT])
                to = names.index(row[NEXT])
                read.append((states.spellings[state], names.spellings[to], probability, reward))
    for stem in map(stem_of, states.first.values()):
        if stem in ends.first:
            raise ends.first[stem].refusal("{} is ambiguous: a terminal name, or a state that has lost its number?")
    _check_titles(skipped, states, {name for name, to, _, _ in read if to != name})
    return ChainReading(states.spellings, ends.spellings, read, sorted(skipped))


def _check_titles(skipped: list[Skipped], states: Names, leaving: set[str]) -> None:
    """A line such as `Start: B` is not applied, so it must agree with the rows."""
    for number, text, reason in skipped:
        start, end = (pattern.fullmatch(text) if reason != "a comment" else None for pattern in (START, _END))
        name = Item(start[1] if start else "", number)
        if states.index(name) if name in states else reason == "the start":
            raise name.refusal("the start is the first row's state. To start in {}, put its rows first.")
        for name in cells(Line(number, end[1])) if end else []:
            if name in states and states.spellings[states.index(name)] in leaving:
                raise name.refusal("{} is called terminal, but has a row that leads on. Take that row out.")


def _probabilities(rows: list[Row]) -> list[float]:
    """One state's probabilities. Thirds and the like may be rounded, as 0.33 is, if they then sum to exactly 1."""
    typed = [_probability(row[PROBABILITY]) for row in rows]
    total = math.fsum(typed)
    if math.isclose(total, 1, abs_tol=1e-12, rel_tol=0):
        return typed
    if math.isclose(math.fsum(meant := list(map(_unrounded, typed))), 1, abs_tol=1e-12, rel_tol=0):
        return meant
    if abs(total - 1) > 1e-6 * sum(map(bool, typed)):  # pandas prints six decimals
        numbers = list(dict.fromkeys(str(row[STATE].line) for row in rows))
        where = f", on lines {', '.join(numbers[:8])}{' and more' * (len(numbers) > 8)}," if len(numbers) > 1 else ""
        cause = f"the probabilities from {{}}{where} sum to {total:.9g}, and must sum to 1."
        raise rows[0][STATE].refusal(cause, "A, B, 0.75, 0\nA, End, 0.25, 1")
    return [p / total for p in typed]


def _unrounded(typed: float) -> float:
    """The simple fraction that rounds to this at two decimals or more, if there is one."""
    simple = float(Fraction(typed).limit_denominator(12))
    return simple if any(math.isclose(round(simple + 1e-12, digits), typed) for digits in range(2, 10)) else typed


def _probability(item: Item) -> float:
    value = item.reworded(item.text.removesuffix("%")).value
    if value is None:
        raise item.refusal("the probability {} is not a number." if item.text else "the probability is missing.")
    probability = value / 100 if item.text.endswith("%") else value
    if not 0 <= probability <= 1:
        raise item.refusal("the probability {} is not from 0 to 1, or from 0% to 100%.")
    return probability
