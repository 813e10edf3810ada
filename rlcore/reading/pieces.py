"""Entries cut into pieces, each a step or a whole episode, wherever a line may hold several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile, zip_longest

from rlcore.reading.items import ARROW, BRACKETS, Item
from rlcore.reading.labels import NEW_EPISODE, NEW_LINE, SAME_EPISODE, Entry, unlabelled
from rlcore.reading.lines import WIDE, Line
from rlcore.reading.literals import Literal, read_literals
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.reading.spacing import items_of
from rlcore.reading.tables import REWARD, STATE, role_of

_KEYED = re.compile(r"(?<![^\s,;(])((?:next )?[^\s,;:=()]{1,20}) ?[=:] ?(\([^()]*\)|[^\s,;:=()→]+)", re.IGNORECASE)
_REWARD_KEY = re.compile(r"(?<![^\s,;(→])(?:r|reward) ?= ?(?=[-+.\d])", re.IGNORECASE)
_SLASH = re.compile(r"(?<=\d) / (?=[^\W\d])")  # after a reward, it parts as a bar does
_GAP_NAMES = {BRACKETS: "brackets", ",": "comma", ";": "semicolon", "|": "mark", "\t": "tab", WIDE: "gap", " ": "space"}


@dataclass(slots=True)
class Piece:
    items: list[Item]
    joint: str  # how it follows the piece before
    is_labelled: bool = False
    times: int = 1
    roles: list[str] | None = None  # if the text names what each item is


def pieces_of(entries: list[Entry], skipped: list[Skipped]) -> list[Piece]:
    if all(entry.joint == NEW_LINE for entry in entries) and (found := read_literals([e.line for e in entries])):
        return [piece for literal in found for piece in _from_python(literal, NEW_LINE)]
    entries = unlabelled(entries, skipped)
    keyed = list(takewhile(bool, map(_from_keys, entries)))
    if len(keyed) == len(entries):
        for pieces in keyed if len(keyed) < sum(map(len, keyed)) else []:  # then a line is an episode
            pieces[0].joint = NEW_EPISODE if pieces[0].joint == NEW_LINE else pieces[0].joint
        return [piece for pieces in keyed for piece in pieces]
    pieces = []
    lines = [Line(line.number, _SLASH.sub("|", _REWARD_KEY.sub("", line.text))) for line, *_ in entries]
    for entry, items in zip(entries, items_of(lines), strict=True):
        if not items:
            raise ReadingError("the episode is empty.", entry.line.number)
        cut = _cut(items, entry)
        cut[0].times *= entry.times[0]
        cut[-1].times *= entry.times[1]
        pieces += cut
    return pieces


def episodes_of(pieces: list[Piece], width: int) -> list[list[Piece]]:
    """Pieces in groups, an episode each. `width` is the number of items in a step."""
    groups = [[piece] for piece in pieces]
    joints = {piece.joint for piece in pieces}
    for joint in filter(joints.__contains__, (*_GAP_NAMES, SAME_EPISODE)):
        pairs = [(before, after) for before, after in pairwise(groups) if after[0].joint == joint]
        joins_steps = joint == SAME_EPISODE or not pairs or not _parts_episodes(pairs, width)
        joined: list[list[Piece]] = []
        for group in groups:
            if joined and group[0].joint == joint and (joins_steps or _size(group) == 1):
                joined[-1] += group
            else:
                joined.append(group)
        groups = joined
    return groups


def _parts_episodes(pairs: list[tuple[list[Piece], list[Piece]]], width: int) -> bool:
    """A separator parts episodes if, anywhere in the text, it stands beside more than a single step."""
    groups, first = [group for pair in pairs for group in pair], pairs[0][1][0]
    sizes = set(map(_size, groups))
    if (
        max(sizes) > width + 1
        or sizes == {width + 1}
        or (first.joint != BRACKETS and any(g[-1].times > 1 for g in groups))
    ):
        if len(pairs) > 1 or first.joint not in (",", " "):  # once may be a slip of the finger
            return True
    elif first.joint in (BRACKETS, ",") or 1 in sizes or all(group[0].is_labelled for group in groups):
        return False
    also = ", or begin a unit or a note" if first.joint == " " else ""
    raise first.items[0].refusal(
        f"the {_GAP_NAMES[first.joint]} before {{}} is ambiguous: it may part two steps or two episodes{also}. "
        "Put commas between steps, each episode on its own line, and # before a note."
    )


def _size(group: list[Piece]) -> int:
    return sum(len(piece.items) for piece in group)


def _cut(items: list[Item], entry: Entry) -> list[Piece]:
    """Cuts at each separator that the line never uses within a step."""
    within = {ARROW, ":", *(item.gap for item in items[1:2])}
    if not items[0].is_number:
        within |= {item.gap for item in items if item.is_number}
    if "," not in within:
        within.add(" ")
    pieces, has_reward = [Piece(items[:1], entry.joint, entry.is_labelled)], False
    for item in items[1:]:
        if has_reward and item.gap not in within:
            pieces.append(Piece([item], item.gap, entry.is_labelled))
            has_reward = False
        else:
            pieces[-1].items.append(item)
            has_reward |= item.is_number
    return pieces


def _from_keys(entry: Entry) -> list[Piece]:
    """`s=A, r=0, s=B, r=1` as a piece a step, or nothing if the line holds anything else."""
    number, text, _ = entry.line
    pairs = [(role_of(key), Item(value.strip("'\""), number)) for key, value in _KEYED.findall(text)]
    if not {STATE, REWARD} <= {role for role, _ in pairs} or re.search(r"\w", _KEYED.sub("", text)):
        return []
    steps: list[dict[str, Item]] = [{}]
    for role, item in pairs:
        if role and role in steps[-1]:
            steps.append({})
        steps[-1][role] = item
    pieces = [Piece(list(step.values()), SAME_EPISODE, roles=list(step)) for step in steps]
    pieces[0].joint = entry.joint
    pieces[0].times = entry.times[0] * entry.times[1]
    return pieces


def _from_python(literal: Literal, joint: str) -> Iterator[Piece]:
    parts, roles = literal.parts or [], [role_of(key.text) for key in literal.keys or []]
    if not parts:
        raise ReadingError("a list is empty.", literal.line)
    if REWARD in roles and parts[roles.index(REWARD)].parts is not None:  # a list of states beside a list of rewards
        columns = [Literal(part.line, parts=[*(part.parts or [part]), Literal(0)]).items()[:-1] for part in parts]
        for index, row in enumerate(zip_longest(*columns, fillvalue=Item("", literal.line))):
            yield Piece(list(row), SAME_EPISODE if index else NEW_EPISODE, roles=roles)
    elif items := literal.items():
        yield Piece(items, joint, roles=roles or None)
    else:
        are_steps = not roles and all(part.parts is None or part.items() for part in parts)
        for index, part in enumerate(parts):
            between = joint if index == 0 else BRACKETS if are_steps else NEW_EPISODE
            if part.parts is not None:
                yield from _from_python(part, between)
            elif index:
                yield Piece([Item(part.text, part.line)], SAME_EPISODE)
            else:
                raise ReadingError(f"{shown(part.text)} stands outside any step.", part.line, part.text)
