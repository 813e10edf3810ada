"""Whether a space or a sign parts a state from its reward, as in `A 1`, or is part of a name, as in `Room 1`.

That is settled for the whole text: a word that begins such a name on one line does so on all of them.
"""

import re
from itertools import pairwise

from rlcore.reading.items import ARROW, Item, cells, has_decimal_commas, words
from rlcore.reading.lines import Line
from rlcore.reading.report import ReadingError, shown
from rlcore.reading.tables import STATE, role_of

_SIGNED = re.compile(r"(.*[^\d\s.+(-]|.*[^\W\d]\d+) ?([-+] ?[\d.][\d.,/]*|\([-+]?[\d.][\d./]*\))")
_COUNTER = re.compile(r"(.*?[^ ]) ?(?:[ +-] ?[\d.,/]+|\([-+]?[\d./]+\))")
_NUMBER_OR_DECIMAL = re.compile(r"\d+ [-+]?\d+,\d+")
_NAME_OR_DECIMAL = re.compile(r"([^\s,;|:→]+(?: [^\s\d,;|:→]+)*) +[-+]?\d+,\d+(?:e[-+]?\d+)?")


def stem_of(name: Item) -> str:
    """`room` for `Room 1` or `Room-1`, and "" for a name that does not end so."""
    counted = not name.is_number and name.text.rstrip(")")[-1:].isdigit() and _COUNTER.fullmatch(name.key)
    return counted[1] if counted else ""


def items_of(lines: list[Line]) -> list[list[Item]]:
    doubtful = [_NAME_OR_DECIMAL.fullmatch(line.text.strip(" \t,;")[:300]) for line in lines]
    rows = [[] if doubt else _cells(line) for line, doubt in zip(lines, doubtful, strict=True)]
    stems = _stems(rows)
    known = {word.key for row in rows for cell in row for word in words(cell)} if any(doubtful) else set()
    for index, (line, doubt) in enumerate(zip(lines, doubtful, strict=True)):
        if doubt:
            stem = Item(doubt[1], line.number).key
            if stem not in stems and stem not in known:
                cause = (
                    f"{shown(doubt[0])} is ambiguous: does the comma part a name from its reward, or is it in a number?"
                )
                raise ReadingError(f"{cause} Put a space after it, or use a decimal point.", line.number, doubt[0])
            rows[index] = cells(line, decimal_commas=stem not in stems)
    return [_split(row, stems) for row in rows]


def _cells(line: Line) -> list[Item]:
    if (both := _NUMBER_OR_DECIMAL.match(line.text)) and has_decimal_commas(line.text):
        cause = f"{shown(both[0])} is ambiguous: is the comma in a number, or between items? Use a decimal point."
        raise ReadingError(cause, line.number, both[0])
    return cells(line)


def _stems(rows: list[list[Item]]) -> set[str]:
    """Where a reward has a cell to itself, the other cells are whole names."""
    clear = [row for row in rows if any(cell.is_number and cell.gap.strip(" ") for cell in row)]
    if clear:
        return {stem_of(cell) for row in clear for cell in row if not _holds_a_reward(cell)} - {""}
    return {stem_of(cell) for row in rows for cell in row} - {""} if _is_a_path(rows) else set()


def _is_a_path(rows: list[list[Item]]) -> bool:
    """`State 3 → State 2` has no rewards, while `A 3 → A 2` and `Work 3, Work -2` are one state that pays."""
    counted = [cell for row in rows for cell in row if stem_of(cell)]
    if len(set(map(stem_of, counted))) != 1 or not all(re.fullmatch(r"\D{3,} \d+", cell.key) for cell in counted):
        return False
    moves = [b for row in rows for a, b in pairwise(row) if stem_of(b) and a.key != b.key]
    return any(cell.gap == ARROW or role_of(cell.key) == STATE for cell in moves)


def _holds_a_reward(cell: Item) -> bool:
    return " " in cell.text and any(word.is_number for word in words(cell)[:-1])


def _has_units(row: list[Item]) -> bool:
    """`Home, 5 min, Bus, 10 min` is left whole, so that the refusal blames `5 min`."""
    rewards = [cell.key.split() for cell in row[1::2] if _holds_a_reward(cell) and words(cell)[0].is_number]
    return len(rewards) == len(row) // 2 > 1 and len({reward[-1] for reward in rewards}) == 1 and not row[-1].is_number


def _split(row: list[Item], stems: set[str]) -> list[Item]:
    if _has_units(row):
        return row
    only_spaces = not any(cell.gap.strip(" ") for cell in row)
    has_rewards = not only_spaces and any(cell.is_number for cell in row)
    items: list[Item] = []
    for cell in row:
        if _holds_a_reward(cell):
            reward, *rest = parts = words(cell)
            name = rest[0].reworded(" ".join(word.text for word in rest))
            items += [reward, name] if has_rewards and reward.is_number and not _holds_a_reward(name) else parts
        elif has_rewards or stem_of(cell) in stems:
            items.append(cell)
        elif not only_spaces and (signed := _signed(cell)):
            items += signed
        else:
            items += words(cell) if only_spaces or stem_of(cell) else [cell]
    if any(item.is_number for item in items[1:]):
        return items
    return [part for item in items for part in (stem_of(item) not in stems and _signed(item)) or [item]]


def _signed(cell: Item) -> list[Item]:
    """`A+3` or `A(3)` as a state and its reward."""
    match = not cell.is_number and _SIGNED.fullmatch(cell.text[:300])
    if not match or re.search(r"[-+]\d\S*[-+ ]", match[1]):
        return []
    return [cell.reworded(match[1]), Item(match[2].strip("()"), cell.line, "+")]
