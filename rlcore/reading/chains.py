"""Reading a typed chain: a matrix, or a row a transition, as from, to, probability, reward."""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest

import pandas as pd

from rlcore.reading.items import ARROW, Item, cells, check_decimal_marks, words
from rlcore.reading.lines import Line, content_lines
from rlcore.reading.literals import Literal, read_literals
from rlcore.reading.matrices import LABEL, matrix_rows
from rlcore.reading.names import MAX_TYPED_STATES, Names
from rlcore.reading.report import ReadingError, Skipped, shown, with_example
from rlcore.reading.spacing import stem_of
from rlcore.reading.tables import ACTION, EPISODE, FLAGS, NEXT, PROBABILITY, REWARD, STATE, STEP, Header, Row, role_of
from rlcore.reading.titles import NUMBERED_TITLE, Titles, remark
from rlcore.words import count

Outcome = tuple[float, int, float, bool]  # probability, next state, reward, whether the episode ends

_ORDER = [STATE, NEXT, PROBABILITY, REWARD]
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]) +")
_KEY = re.compile(r"\b(p|prob|probability|r|reward) ?[=:] ?(?=[-+.\d])", re.IGNORECASE)
_START = re.compile(r"\W*(?:\w+ )?(?:start|initial|begin)\w*(?: state| in| at| is)*[:= ]+(\S+(?: \S+)?)", re.IGNORECASE)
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
            if names is ends and (row[NEXT].value or 0) % 1:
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
        start, end = (pattern.fullmatch(text) if reason != "a comment" else None for pattern in (_START, _END))
        name = Item(start[1] if start else "", number)
        if states.index(name) if name in states else reason == "the start":
            raise name.refusal("the start is the first row's state. To start in {}, put its rows first.")
        for name in cells(Line(number, end[1])) if end else []:
            if name in states and states.spellings[states.index(name)] in leaving:
                raise name.refusal("{} is called terminal, but has a row that leads on. Take that row out.")


def _rows(lines: list[Line], skipped: list[Skipped]) -> list[Row]:
    titles = Titles(lines)
    data: list[Line] = []
    labels: list[Line] = []  # remarks such as `Rewards:`, which tell a matrix's parts apart
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        is_title = not data and not _is_header(line, below) and (titles.is_one(line) or _is_numbered(line, titles))
        is_told = (
            not re.search("[,;\t→]", line.bare) and _START.fullmatch(line.bare) and re.search(r"[:=] ?\S", line.bare)
        )
        if reason := remark(line) or "the start" * bool(is_told) or "a title" * is_title:
            skipped.append(Skipped(line.number, line.bare, reason))
            labels += [line] * bool(LABEL.fullmatch(line.text))
        elif not data or line.text != data[0].text or re.search(r"\d", line.text):  # a header may be repeated
            data.append(line)
    if not data:
        return []
    header = Header(data[0])
    has_header = header.names_all(STATE, NEXT) and {PROBABILITY, NEXT} & set(map(role_of, header.names))
    if not has_header:
        listed = matrix_rows(sorted(data + labels))
        return listed or [_in_order(items) for items in _from_python(data)] or [_from_line(line) for line in data]
    header, data = header.aligned(data[1:])
    header.check_each_once()
    skipped += header.skipped(EPISODE, STEP, ACTION)
    if flag := next((name for name in header.names if role_of(name) in FLAGS), None):
        cause = f"a chain has no column {shown(flag)}. It ends on reaching a name that has no row of its own."
        raise ReadingError(cause, header.line.number, flag, "A, End, 1, 0")
    if missing := [role for role in _ORDER if role not in header.roles]:
        cause = f"the header has no column for the {missing[0]}."
        raise ReadingError(cause, header.line.number, header.line.text, "from, to, probability, reward")
    is_spaced = not header.delimiter and not any(re.search("[,;:\t→]", row.text) for row in data)
    read = header.words if is_spaced else lambda row: header.cells(row) or _items(row, len(header.roles))
    rows = header.rows(_from_python(data) or list(map(read, data)), merged=STATE)
    for row in rows if "%" in header.names[header.roles.index(PROBABILITY)] else []:
        row[PROBABILITY] = row[PROBABILITY].reworded(row[PROBABILITY].text.removesuffix("%") + "%")
    return rows


def _is_header(line: Line, below: Line) -> bool:
    """Of a table of transitions, or of a matrix, whose header is names alone."""
    names, numbers = line.text.split(), below.text.split()
    is_above_numbers = len(numbers) - len(names) in (0, 1) and all(word[-1].isdigit() for word in numbers[1:])
    signs = is_above_numbers + ("  " in line.printed.strip()) + (role_of(names[-1]) == REWARD)
    return signs > 1 or "\t" in line.bare or Header(line).names_all(STATE, NEXT)


def _is_numbered(line: Line, titles: Titles) -> bool:
    """`Lecture 2` is too short to be a transition."""
    return bool(NUMBERED_TITLE.fullmatch(line.bare)) and "(" not in line.text and titles.is_stray(line)


def _from_line(line: Line) -> Row:
    items = _items(line, len(_ORDER))
    if [item.gap for item in items] == ["", ARROW, ",", ARROW]:  # the numbers are written on the arrow
        items.insert(1, items.pop())
    row = _in_order(items)
    if [role_of(key) for key in _KEY.findall(line.text)] == [REWARD, PROBABILITY]:
        row[REWARD], row[PROBABILITY] = row[PROBABILITY], row[REWARD]
    return row


def _from_python(lines: list[Line]) -> list[list[Item]]:
    def rows(literal: Literal) -> list[list[Item]]:
        """A dictionary's keys name a row's items, or lead its rows, as in {from: {to: (probability, reward)}}."""
        keys, parts = [Item(key.text, key.line) for key in literal.keys or []], literal.parts or []
        named = dict(zip((role_of(key.text) for key in keys), parts, strict=False))
        if set(_ORDER) <= set(named):
            columns = (named[role].parts or [named[role]] for role in _ORDER)
            return [[Item(cell.text, cell.line) for cell in row] for row in zip_longest(*columns, fillvalue=literal)]
        if keys:
            return [[key, *row] for key, part in zip(keys, parts, strict=True) for row in rows(part)]
        if literal.parts is None:
            return [[Item(literal.text, literal.line)]]
        return [literal.items()] if literal.items() else [row for part in parts for row in rows(part)]

    return [row for literal in read_literals(lines) or [] for row in rows(literal)]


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
