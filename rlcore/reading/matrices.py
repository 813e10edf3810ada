"""A chain as lectures give it: a transition matrix, and a reward that is paid on leaving each state."""

import re
from typing import NamedTuple

from rlcore.reading.items import Item, has_decimal_commas
from rlcore.reading.lines import Line
from rlcore.reading.literals import Literal, read_literals
from rlcore.reading.names import MAX_TYPED_STATES
from rlcore.reading.printed import with_tabs
from rlcore.reading.report import ReadingError, with_example
from rlcore.reading.tables import MAX_COLUMNS, NEXT, PROBABILITY, REWARD, STATE, Row, role_of, split
from rlcore.words import count

Cells = list[list[Item]]

# Such as `P =`, `Rewards:` or `R: [`. In `R: 0.5 0.5`, R may be the state whose row it is.
LABEL = re.compile(r"([^\W\d][\w ()]{0,40}?) ?(?:=|:(?= ?(?:$|\[|np\.))|(?:(?<=ewards)|(?<=tates)):) ?")

_CODE = re.compile(r"\[|np\.")
_CORNERS = ("state", "from", "")  # what may stand above the rows' labels


class Matrix(NamedTuple):
    columns: list[Item]
    labels: list[Item]  # of the rows
    rows: Cells


@with_example("P = [[0, 0.6, 0.4], [0, 0, 1], [0, 0, 1]]\nR = [-1, 2, 0]")
def matrix_rows(lines: list[Line]) -> list[Row] | None:
    """A row for each entry of the matrix, or None if the lines hold no matrix."""
    blocks = _blocks(lines)
    tables = {role: _cells(block) for role, _, block in reversed(blocks)}
    if not (table := tables.get(PROBABILITY)) or lines[0].text.startswith("{") or "→" in lines[-1].text:
        return None
    if REWARD not in tables and len(table) > 2 and _is_reward(table[-1][0], table[0]) and _is_matrix(table[:-1]):
        tables[REWARD] = [table.pop()[1:]]
    if REWARD not in tables and not _is_matrix(table):
        return None
    for at, (role, label, _) in enumerate(blocks):
        if role in (earlier for earlier, _, _ in blocks[:at]):
            raise label.refusal("{} is one list too many. Give a matrix P, rewards R, and perhaps the states' names.")
    if code := next((c for each in tables.values() for row in each for c in row if _CODE.search(c.text)), None):
        raise code.refusal("{} is code, which is not run. Write out each list, on lines of its own.")
    matrix = _labelled(table, [name for row in tables.get(STATE, []) for name in row])
    rewards = _rewards(matrix, tables.get(REWARD))
    return [
        {STATE: label, NEXT: Item(to.text, label.line), PROBABILITY: chance.reworded(chance.text or "0"), REWARD: paid}
        for label, row, pays in zip(matrix.labels, matrix.rows, rewards, strict=True)
        if any(cell.text and cell.value != 0 for cell in [*row, *pays])  # a row of nothing marks a terminal state
        for to, chance, paid in zip(matrix.columns, row, pays, strict=True)
        if chance.text or to is matrix.columns[0]
    ]


def _blocks(lines: list[Line]) -> list[tuple[str, Item, list[Line]]]:
    """The lines under each label, and whether they hold the matrix, the rewards or the states' names."""
    blocks: list[tuple[str, Item, list[Line]]] = [(PROBABILITY, Item("", 1), [])]
    for line in lines:
        if label := LABEL.match(line.text):
            name, line = label[1].lower(), Line(line.number, line.text[label.end() :])
            names = STATE if re.fullmatch(r"s|states|(state.)?(names|labels)", name) else PROBABILITY
            is_rewards = re.match(r"r\b|r_|(\w+ )?rewards?", name)
            blocks.append((REWARD if is_rewards else names, Item(label[1], line.number), []))
        if line.text:
            blocks[-1][2].append(line)
    return [block for block in blocks if block[2]]


def _cells(lines: list[Line]) -> Cells:
    """From Python, from what NumPy, pandas or R printed, or from a spreadsheet."""
    # NumPy prints a list without its commas.
    listed = [Line(line.number, re.sub(r"(?<=[\d.\]])( +(?=[-\d.\[])|$)", ",", line.text)) for line in lines]
    listed[-1] = Line(listed[-1].number, listed[-1].text.removesuffix(","))
    if found := read_literals(lines) or read_literals(listed):
        rows = [row for each in found for row in ([each] if each.items() or each.keys else each.parts or [each])]
        if len(rows) == 1 and rows[0].keys:
            rows = [Literal(0, parts=list(pair)) for pair in zip(rows[0].keys, rows[0].parts or [], strict=True)]
        return [row.items() or [Item(row.text or "[...]", row.line or lines[0].number)] for row in rows]
    if re.search("[a-zA-Z]", lines[0].text) and not lines[0].text[-1].isdigit():
        lines = with_tabs(lines)
    texts = [re.sub(r"\[(?:,(\d+)|(\d+),)\]", r"\1\2", line.text) for line in lines]  # R's names for rows and columns
    signs = "\t;" if all(has_decimal_commas("x " + text) for text in texts if "," in text) else "\t;,"
    delimiter = next((sign for sign in signs if any(sign in text for text in texts)), "")
    table = (split(re.sub(r":\s", delimiter or " ", text), delimiter) or [""] for text in texts)
    return [[Item(cell, line.number, delimiter) for cell in row] for line, row in zip(lines, table, strict=True)]


def _is_matrix(table: Cells) -> bool:
    """Under a header, numbers where a transition has its next state. Without one, a square of rows that sum to 1."""
    if _has_header(table):
        names, first = [cell.key for cell in table[0] if cell.text], 1 + (table[0][1].key in _CORNERS)
        is_numbers = (all(cell.is_number or not cell.text for cell in row[first : first + 2]) for row in table[1:])
        return len(set(names)) == len(names) and any(is_numbers)
    rows, size = [[cell.value for cell in row if cell.value is not None] for row in table], len(table)
    if any(_is_name(cell) for row in table for cell in row[1:2]):
        return False
    fitting = [row[:size] for row in rows if len(row) - size in (0, 1) and min(row[:size]) >= 0]
    return size > 1 and 2 * sum(abs(sum(row) - 1) < 0.02 for row in fitting) > size


def _has_header(table: Cells) -> bool:
    names = [cell.key for cell in table[0] if cell.text]
    if len(table) < 2 or len(names) < 2:
        return False
    return bool(re.match(r"[^\W\d]|\(", names[-1])) or _pays(table[0][1:]) or names == [row[0].key for row in table[1:]]


def _is_name(cell: Item) -> bool:
    return cell.value is None and cell.text[:1] not in "0123456789"


def _is_reward(name: Item, states: list[Item]) -> bool:
    """R may be the name of a state."""
    return role_of(name.text) == REWARD and (len(name.key) > 2 or name.key not in {state.key for state in states})


def _labelled(table: Cells, names: list[Item]) -> Matrix:
    """States that the text does not name are numbered from 0. A column may be the rewards'."""
    if max(len(table), len(names), *map(len, table)) > MAX_COLUMNS:
        raise ReadingError(f"the matrix is too large. The limit is {MAX_TYPED_STATES} states.", table[0][0].line)
    has_header = _has_header(table)
    columns, rows = (table[0], table[1:]) if has_header else (names, table)
    if has_header and not columns[0].text and columns[1].key in _CORNERS:
        columns, rows = columns[1:], [row[1:] or row for row in rows]  # the index that pandas prints
    firsts, width = {row[0].key for row in rows}, max(map(len, rows))
    is_labelled = any(_is_name(row[0]) for row in rows)
    if has_header and width > len(columns):
        is_labelled = True
    elif has_header and columns[0].key not in firsts and (is_labelled or len(columns) > len(rows) + _pays(columns)):
        is_labelled, columns = True, columns[1:]  # its first cell stands above the labels
    if is_labelled:
        labels, rows = [row[0] for row in rows], [row[1:] for row in rows]
    else:
        spare = max(columns, key=lambda name: _is_reward(name, []) * len(name.key)) if _pays(columns) else None
        named = [name.text for name in columns if len(columns) == len(rows) or name is not spare]
        if named and len(named) != len(rows):
            cause = f"the matrix has {count(len(rows), 'row')}, and names for {len(named)}."
            raise ReadingError(cause, rows[0][0].line)
        labels = [Item(named[at] if named else str(at), row[0].line) for at, row in enumerate(rows)]
    columns = columns or labels + [Item(REWARD, 1)] * (len(rows[0]) == len(rows) + 1)
    keys = {column.key for column in columns}
    for label, row in zip(labels, rows, strict=True):
        if label.key not in keys:
            raise label.refusal("the matrix has a row for {}, but no column.")
        if len(row) > len(columns) or (len(row) < len(columns) and not (has_header and columns[0].gap)):
            raise label.refusal(f"the row of {{}} has {count(len(row), 'number')}, and needs {len(columns)}.")
        row += [Item("", label.line)] * (len(columns) - len(row))
    return Matrix(columns, labels, rows)


def _pays(columns: list[Item]) -> bool:
    return any(_is_reward(name, []) for name in columns)


def _rewards(matrix: Matrix, table: Cells | None) -> Cells:
    """A reward for each entry. If they are a column of the matrix, that column is taken out of it."""
    columns, labels, rows = matrix
    at = next((at for at, name in enumerate(columns) if _is_reward(name, labels)), None)
    if not table:
        if at is None:
            raise labels[0].refusal("this is a matrix with no rewards. Add a column named Reward, or a list R.")
        del columns[at]
        return [[row.pop(at)] * len(columns) for row in rows]
    listed, keys = [cell for row in table for cell in row], [label.key for label in labels]
    if at is not None:
        raise labels[0].refusal("the rewards are given twice: in a column of the matrix, and apart from it.")
    if sorted(cell.key for cell in listed[::2]) == sorted(keys) and all(len(row) == 2 for row in table):
        named = {state.key: reward for state, reward in table}
        listed = [named[key] for key in keys]
    if len(listed) == len(rows) and len(table) in (1, len(rows)):
        return [[reward] * len(columns) for reward in listed]
    if len(table) >= len(rows) > 1 and len(table[0]) > 1:
        paid = _labelled(table, [] if _has_header(table) else columns)
        if [name.key for name in paid.columns + paid.labels] == [name.key for name in columns + labels]:
            return paid.rows
    cause = f"the matrix has {count(len(rows), 'row')} and needs a reward for each, but there are {len(listed)}."
    raise ReadingError(cause, listed[0].line if listed else labels[0].line)
