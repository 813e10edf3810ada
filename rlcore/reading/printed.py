"""Tables as pandas and R print them, where only the alignment shows which words share a cell."""

import re
from itertools import pairwise, zip_longest

from rlcore.reading.lines import Line

_TWO_IN_A_CELL = re.compile(r"\w  +\w|(?:^|\t)-?[\d.]+ ")
_INDEX = re.compile(r"(?:\d+:?)?")


def with_tabs(lines: list[Line]) -> list[Line]:
    """A header and its rows, with a tab between their columns. If they do not line up, they come back as they are."""
    if len(lines) < 2 or any("\t" in line.text for line in lines):
        return lines
    head, *rows = (line.printed for line in lines)
    numbers = [line.number for line in lines]
    index = ""
    if len(rows) > 1 and not re.search(r"\d", rows[0]) and not head[: len(rows[0])].strip():
        index = rows.pop(0)  # pandas names the index on a line of its own
        head = index + head[len(index) :]
        del numbers[1]
    if len(set(map(len, rows))) == 1 and not head.startswith(" "):
        head = head.rjust(len(rows[0]))  # pasting often loses the first line's indent
    if max(map(len, rows)) > 2 * len(head) or 2 * min(map(len, rows)) < len(head) - 100:
        return lines  # far too ragged, and padding them all would be slow
    columns = _columns([head, *rows], len(index))
    table = ["\t".join(map(str.strip, row)) for row in zip(*columns, strict=True)]
    is_flush = all(_is_flush(column, 0) or _is_flush(column, -1) for column in columns)
    is_full = all(column[0].strip() for column in columns[1:]) and all(map(_has_values, columns))
    if not is_flush or not is_full or any(map(_TWO_IN_A_CELL.search, table)):
        return lines
    return list(map(Line, numbers, table))


def _columns(texts: list[str], indent: int) -> list[list[str]]:
    """Cuts where every line has a space, unless that space is inside a name such as `next state` or `Bus stop`."""
    ink = "".join(" " if set(signs) == {" "} else "x" for signs in zip_longest(*texts, fillvalue=" "))
    texts = [text.ljust(len(ink)) for text in texts]
    spans = [word.span() for word in re.finditer("x+", ink)]
    blocks = [[text[start:end] for text in texts] for start, end in spans]
    whole = [bool(block[0].strip()) and _has_values(block) for block in blocks]
    is_right = all(_is_flush(block, -1) for at, block in enumerate(blocks) if whole[at] and spans[at][0] > indent)
    is_close = [False, *(start - end == 1 for (_, end), (start, _) in pairwise(spans)), False]
    columns = blocks[:1]
    for at, block in enumerate(blocks[1:], 1):
        before = columns[-1]
        # A block that lacks a name or values is part of its neighbour: the next one, if the cells are set to the right.
        is_head = is_right and not whole[at - 1] and _is_flush(before, -1)
        is_tail = not whole[at] and not (is_right and is_close[at + 1])
        is_index = at == 1 and all(_INDEX.fullmatch(cell.strip()) for cell in before)
        is_label = len(columns) == 1 and not before[0].strip() and before[1].strip() in texts[0] and block[0].strip()
        if is_close[at] and (is_head or is_tail) and not is_index and not is_label:
            columns[-1] = [f"{a} {b}" for a, b in zip(before, block, strict=True)]
        else:
            columns.append(block)
    return columns


def _is_flush(column: list[str], side: int) -> bool:
    return all(cell[side] != " " for cell in column if cell.strip())


def _has_values(column: list[str]) -> bool:
    return any(map(str.strip, column[1:]))
