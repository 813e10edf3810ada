"""Pieces as episodes of steps, whether a line is a run of steps or a row of a table."""

from itertools import pairwise
from typing import NamedTuple

from rlcore.reading.items import Item, check_decimal_marks
from rlcore.reading.labels import NEW_EPISODE, NEW_LINE, SAME_EPISODE
from rlcore.reading.layouts import Layout
from rlcore.reading.numbers import read_number
from rlcore.reading.pieces import Piece, episodes_of
from rlcore.reading.report import ReadingError, shown
from rlcore.reading.tables import ACTION, CUT, DONE, ENDED, EPISODE, FLAGS, NEXT, REWARD, STATE, STEP, Row

_TRUTHS = {"true": True, "1": True, "1.0": True, "yes": True, "false": False, "0": False, "0.0": False, "no": False}
_NOTHING = ("", "-", "none", "nan", "n/a", "na", "<na>", "(end)")


class Typed(NamedTuple):
    steps: list[Row]
    end: Item | None  # the terminal state's name
    times: int
    cut_at: Item | None = None  # where it stopped, if it has not ended


def from_runs(pieces: list[Piece], layout: Layout) -> list[Typed]:
    episodes, width, is_numbered = [], len(layout), pieces[0].items[0].is_number
    for group in episodes_of(pieces, width):
        if is_numbered and (uneven := next((piece for piece in group[:-1] if len(piece.items) % width), None)):
            cause = "{} is left over, so it is unclear which numbers are states. Name the columns in a first line."
            raise uneven.items[-1].refusal(cause, "state, action, reward")
        items = [item for piece in group for item in piece.items]
        for index, item in enumerate(items):
            if layout[index % width] == REWARD:
                item.as_reward(items[index - 1])
            elif item.is_number and layout[index % width] == STATE and not is_numbered:
                raise item.refusal(
                    "the number {} stands where a state's name belongs, which is ambiguous. Is a state missing? "
                    "If it is part of a decimal, use a point, or semicolons between items."
                )
        whole = len(items) - len(items) % width
        if not whole or len(items) - whole > 1:
            raise items[-1].refusal("{} has no reward after it.")
        steps = [dict(zip(layout, items[at : at + width], strict=True)) for at in range(0, whole, width)]
        episodes.append(Typed(steps, items[-1] if whole < len(items) else None, _times(group)))
    return episodes


def from_rows(pieces: list[Piece]) -> list[Typed]:
    """A row a step. Headings or a column tell where each episode ends."""
    rows = [(dict(zip(piece.roles or [], piece.items, strict=False)), piece) for piece in pieces]
    for row, piece in rows:
        if STATE not in row:
            raise piece.items[0].refusal("the step with {} has no state.")
    check_decimal_marks([row[REWARD] for row, _ in rows if REWARD in row])
    states = {row[STATE].key for row, _ in rows if not _is_blank(row, REWARD)}
    groups: dict[object, list[tuple[Row, Piece]]] = {}
    key: object = 0
    resumed: dict[object, Item] = {}
    for index, (row, piece) in enumerate(rows):
        if EPISODE in row:
            if row[EPISODE].key in groups and (row[EPISODE].key != key or piece.joint == NEW_EPISODE):
                resumed.setdefault(row[EPISODE].key, row[EPISODE])
            key = row[EPISODE].key
        elif index and piece.joint != SAME_EPISODE:
            key = index if piece.joint == NEW_EPISODE or _starts_anew(rows[index - 1][0], row, states) else key
        groups.setdefault(key, []).append((row, piece))
    for key, number in resumed.items():  # its parts belong together only if their steps count on without a gap
        steps = sorted(_step(row) if STEP in row else 0 for row, _ in groups[key])
        if any(later - step != 1 for step, later in pairwise(steps)):
            raise number.refusal("episode {} comes twice. Give each its own number, and keep its rows together.")
    first, last = rows[0][0], rows[-1][0]
    is_marked = {EPISODE, STEP, NEXT, *FLAGS} & set(first) or any(piece.joint != NEW_LINE for piece in pieces)
    if len(rows) > 1 and not is_marked and not _is_blank(last, REWARD):
        raise rows[1][0][STATE].refusal(
            "it is ambiguous whether {} is the next step or a new episode. "
            "Add a column for the episode, or a heading such as Episode 1 above each.",
            "episode, state, reward",
        )
    # A column named done is true at a cut too, unless some cut shows that it means terminated.
    ended = DONE if ENDED not in first and any(_is_true(r, CUT) and not _is_true(r, DONE) for r, _ in rows) else ENDED
    return [
        _episode(_in_order([row for row, _ in group]), states, _times([piece for _, piece in group]), ended)
        for group in groups.values()
    ]


def _starts_anew(before: Row, row: Row, states: set[str]) -> bool:
    if _is_blank(before, REWARD) and before[STATE].key not in states:
        return True
    if _stops(before) and not _is_blank(row, REWARD):
        return True
    if STEP in row and STEP in before:
        return _step(row) <= _step(before)
    if DONE in before or ENDED in before:
        return False
    return NEXT in before and before[NEXT].key not in states


def _in_order(rows: list[Row]) -> list[Row]:
    if not all(STEP in row for row in rows):
        return rows
    rows = sorted(rows, key=_step)
    for before, row in pairwise(rows):
        if _step(before) == _step(row):
            raise row[STEP].refusal(f"step {{}} of this episode is also on line {before[STEP].line}.")
    return rows


def _episode(rows: list[Row], states: set[str], times: int, ended: str) -> Typed:
    """`ended` is the column that tells an ending from a cut."""
    for row, following in pairwise(rows):
        if _stops(row) and not _is_blank(following, REWARD):
            raise following[STATE].refusal(f"{{}} follows the end of its episode, on line {row[STATE].line}.")
        if NEXT in row and row[NEXT].key != following[STATE].key:
            cause = f"this step starts in {{}}, but line {row[NEXT].line} led to {shown(row[NEXT].text)}."
            raise following[STATE].refusal(cause)
    last = rows[-1]
    end = None if _is_blank(last, NEXT) else last[NEXT]
    if is_listed := len(rows) > 1 and _is_blank(last, REWARD) and _is_blank(last, ACTION):  # the end has its own row
        rows, end, last = rows[:-1], last[STATE], last if _stops(last) else rows[-2]
    leads_on = end is not None and end.key in states
    is_open = not _stops(last) and not is_listed and (DONE in last or ENDED in last)
    if is_open or (_stops(last) and (_is_true(last, CUT) or ENDED in last) and not _is_true(last, ended)):
        if end is None:
            raise last[STATE].refusal(
                "the episode is cut after {} and has not ended, so TD needs the state that it reached. "
                "Add a column for the next state."
            )
        return Typed(rows, None, times, end)
    if end and leads_on and not _stops(last) and not is_listed:
        raise end.refusal("the episode stops at {}, but has not ended. If it was cut, add a column named truncated.")
    return Typed(rows, None if leads_on and _stops(last) else end, times)


def _stops(row: Row) -> bool:
    return any([_is_true(row, flag) for flag in FLAGS if flag in row])  # noqa: C419 (each flag is checked)


def _times(group: list[Piece]) -> int:
    counts = [piece for piece in group if piece.times != 1]
    if not counts:
        return 1
    is_one_line = group[0].items[0].line == group[-1].items[0].line
    if (
        len(counts) > 1
        or counts[0].times < 1
        or not (counts[0] is group[0] or (is_one_line and counts[0] is group[-1]))
    ):
        raise ReadingError(
            "a repeat count must be 1 or more, and follow a whole episode.",
            counts[-1].items[0].line,
            example="B, 1 (x6)",
        )
    return counts[0].times


def _is_blank(row: Row, role: str) -> bool:
    return role not in row or row[role].key in _NOTHING


def _is_true(row: Row, role: str) -> bool:
    if _is_blank(row, role):
        return False
    if row[role].key not in _TRUTHS:
        raise row[role].refusal(f"{role} is {{}}, and must be true or false.")
    return _TRUTHS[row[role].key]


def _step(row: Row) -> float:
    if (value := read_number(row[STEP].text.replace(":", "."))) is None:  # a time of day sorts as a decimal
        raise row[STEP].refusal("the step {} is not a number.")
    return value
