"""The lines of a typed chain as rows: from, to, probability, reward."""

import re
from itertools import pairwise, zip_longest

from rlcore.reading.items import ARROW, Item, cells, words
from rlcore.reading.lines import Line
from rlcore.reading.literals import Literal, read_literals
from rlcore.reading.matrices import LABEL, matrix_rows
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.reading.tables import ACTION, EPISODE, FLAGS, NEXT, PROBABILITY, REWARD, STATE, STEP, Header, Row, role_of
from rlcore.reading.titles import NUMBERED_TITLE, Titles, remark
from rlcore.words import count

_ORDER = [STATE, NEXT, PROBABILITY, REWARD]
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]) +")
_KEY = re.compile(r"(?i)\b(?!(?<=→ )[pr]:)(p|prob|probability|r|reward) ?[=:] ?(?=[-+.\d])")  # P may be a state
START = re.compile(r"\W*(?:\w+ )?(?:start|initial|begin)\w*(?: state| in| at| is)*[:= ]+(\S+(?: \S+)?)", re.IGNORECASE)
_TOTAL_ROW = re.compile(r"(?i)total(?:,,|;;|\t\t).*")


def transition_rows(lines: list[Line], skipped: list[Skipped]) -> list[Row]:
    titles = Titles(lines)
    data: list[Line] = []
    labels: list[Line] = []  # remarks such as `Rewards:`, which tell a matrix's parts apart
    for line, below in pairwise([*lines, Line(0, "")]):
        if reason := _aside(line) or ("a title" if not data and _is_title(line, below, titles) else ""):
            skipped.append(Skipped(line.number, line.bare, reason))
            if LABEL.fullmatch(line.text):
                labels.append(line)
        elif not (data and line.text == data[0].text and _is_header(line)):
            data.append(line)
    if not data:
        return []
    if _is_header(data[0]):
        return _under(Header(data[0]), data[1:], skipped)
    rows = matrix_rows(sorted(data + labels)) or list(map(_in_order, _from_python(data)))
    return rows or list(map(_from_line, data))


def _aside(line: Line) -> str:
    if START.fullmatch(line.bare) and re.fullmatch(r"[^,;\t→]*[:=] ?[^,;\t→]+", line.bare[:300]):
        return "the start"
    return "a total" if _TOTAL_ROW.fullmatch(line.text) else remark(line)


def _is_header(line: Line) -> bool:
    """`S1, S2, Reward` is none, since it heads a matrix."""
    header = Header(line)
    return header.names_all(STATE, NEXT) and not {PROBABILITY, NEXT}.isdisjoint(map(role_of, header.names))


def _is_title(line: Line, below: Line, titles: Titles) -> bool:
    """A matrix's header is words alone too. `Lecture 2` is too short to be a transition, so it is a title."""
    names, numbers = line.text.split(), below.text.split()
    is_above_numbers = len(numbers) - len(names) in (0, 1) and all(word[-1].isdigit() for word in numbers[1:])
    signs_of_a_matrix = is_above_numbers + ("  " in line.printed.strip()) + (role_of(names[-1]) == REWARD)
    if _is_header(below) and not re.search(r"\d", line.text) and not _is_header(line):
        return True
    if signs_of_a_matrix > 1 or "\t" in line.bare or _is_header(line):
        return False
    return titles.is_one(line) or bool(NUMBERED_TITLE.fullmatch(line.bare) and titles.is_stray(line))


def _under(header: Header, data: list[Line], skipped: list[Skipped]) -> list[Row]:
    header, data = header.aligned(data)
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
