"""Reading a typed chain: a row a transition, as from, to, probability, reward."""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

import pandas as pd

from rlcore.reading.items import ARROW, Item, cells, check_decimal_marks, words
from rlcore.reading.lines import Line, content_lines
from rlcore.reading.literals import read_literals
from rlcore.reading.names import MAX_TYPED_STATES, Names
from rlcore.reading.report import ReadingError, Skipped, shown, with_example
from rlcore.reading.spacing import stem_of
from rlcore.reading.tables import NEXT, PROBABILITY, REWARD, STATE, Header, Row, role_of
from rlcore.reading.titles import Titles, remark
from rlcore.words import count

Outcome = tuple[float, int, float, bool]  # probability, next state, reward, whether the episode ends

_ORDER = [STATE, NEXT, PROBABILITY, REWARD]
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]) +")
_KEY = re.compile(r"\b(p|prob|probability|r|reward) ?[=:] ?(?=[-+.\d])", re.IGNORECASE)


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
    if not (rows := _rows(content_lines(text, skipped), skipped)):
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
            reward = row[REWARD].as_reward(row[NEXT])
            if probability:
                to = names.index(row[NEXT])
                read.append((states.spellings[state], names.spellings[to], probability, reward))
    for stem in map(stem_of, states.first.values()):
        if stem in ends.first:
            raise ends.first[stem].refusal("{} is ambiguous: a terminal name, or a state that has lost its number?")
    return ChainReading(states.spellings, ends.spellings, read, sorted(skipped))


def _rows(lines: list[Line], skipped: list[Skipped]) -> list[Row]:
    header, titles = None, Titles(lines)
    data: list[Line] = []
    for line in lines:
        if not data and not header and (named := Header(line)).names_all(STATE, NEXT):
            header = named
            skipped += header.skipped()
        elif reason := remark(line) or ("a title" if not data and titles.is_one(line) else ""):
            skipped.append(Skipped(line.number, line.text.strip(), reason))
        else:
            data.append(line)
    if header:
        header.check_each_once()
        if missing := [role for role in _ORDER if role not in header.roles]:
            cause = f"the header has no column for the {missing[0]}."
            raise ReadingError(cause, header.line.number, header.line.text, "from, to, probability, reward")
    listed = _from_python(data)
    if not header:
        return [_in_order(items) for items in listed] or [_from_line(line) for line in data]
    rows = [
        header.row(items) for items in listed or (header.cells(row) or _items(row, len(header.roles)) for row in data)
    ]
    for before, row in pairwise(rows):
        row[STATE] = row[STATE].reworded(row[STATE].text or before[STATE].text)  # merged cells
    for row in rows if "%" in header.names[header.roles.index(PROBABILITY)] else []:
        row[PROBABILITY] = row[PROBABILITY].reworded(row[PROBABILITY].text.removesuffix("%") + "%")
    return rows


def _from_line(line: Line) -> Row:
    items = _items(line, len(_ORDER))
    if [item.gap for item in items] == ["", ARROW, ",", ARROW]:  # the numbers are written on the arrow
        items.insert(1, items.pop())
    row = _in_order(items)
    if [role_of(key) for key in _KEY.findall(line.text)] == [REWARD, PROBABILITY]:
        row[REWARD], row[PROBABILITY] = row[PROBABILITY], row[REWARD]
    return row


def _from_python(lines: list[Line]) -> list[list[Item]]:
    found = read_literals(lines) or []
    rows = [row for each in found for row in (each.parts if each.parts and each.parts[0].parts else [each])]
    if not all(row.parts and not row.keys and not any(cell.parts for cell in row.parts) for row in rows):
        return []
    return [[Item(cell.text, cell.line) for cell in row.parts or []] for row in rows]


def _items(line: Line, expected: int) -> list[Item]:
    """Spaces part items only where the row is short without them, so a name may be `Class 1`."""
    text = re.sub(r" %", "%", _KEY.sub("", _LIST_MARK.sub("", line.text)))
    text = re.sub(r"(?<=[^,;→]) \(([^()]*)\)$", r", \1", text)  # the two numbers in brackets are no coordinates
    items = cells(Line(line.number, text))
    if not items:
        raise ReadingError(f"{shown(line.text)} is no transition.", line.number, line.text)
    if len(items) == 1:
        return words(items[0])
    *names, last = items
    if len(names) > 1 and len(items) < expected:
        return names + words(last)
    to, numbers = words(last), expected - len(items)  # the next state shares its cell with the numbers
    if numbers > 0 and len(to) > numbers:
        return [*names, last.reworded(" ".join(word.text for word in to[:-numbers])), *to[-numbers:]]
    return [*names, *to] if numbers > 0 else items


def _in_order(items: list[Item]) -> Row:
    if len(items) != len(_ORDER):
        text = ", ".join(item.text for item in items)
        advice = " If a comma is part of a number, use a decimal point." if len(items) > len(_ORDER) else ""
        cause = f"{shown(text)} has {count(len(items), 'item')}, and a row needs 4: from, to, probability, reward."
        raise ReadingError(cause + advice, items[0].line, text)
    return dict(zip(_ORDER, items, strict=True))


def _probabilities(rows: list[Row]) -> list[float]:
    """One state's probabilities. Thirds and the like may be rounded, as 0.33 is."""
    typed = [_probability(row[PROBABILITY]) for row in rows]
    meant = typed
    if abs(math.fsum(typed) - 1) > 1e-4:
        nearest = [float(Fraction(p).limit_denominator(12)) for p in typed]
        meant = [simple if abs(simple - p) < 0.005 else p for p, simple in zip(typed, nearest, strict=True)]
    if abs((total := math.fsum(meant)) - 1) > 1e-4:
        numbers = [str(row[STATE].line) for row in rows]
        where = f", on lines {', '.join(numbers[:8])}{' and more' * (len(rows) > 8)}," if len(rows) > 1 else ""
        cause = f"the probabilities from {{}}{where} sum to {math.fsum(typed):.6g}, and must sum to 1."
        raise rows[0][STATE].refusal(cause, "A, B, 0.75, 0\nA, End, 0.25, 1")
    return meant if math.isclose(total, 1, abs_tol=1e-12) else [p / total for p in meant]


def _probability(item: Item) -> float:
    value = item.reworded(item.text.removesuffix("%")).value
    if value is None:
        raise item.refusal("the probability {} is not a number." if item.text else "the probability is missing.")
    probability = value / 100 if item.text.endswith("%") else value
    if not 0 <= probability <= 1:
        raise item.refusal("the probability {} is not from 0 to 1, or from 0% to 100%.")
    return probability
