"""Which item is which. One layout serves the whole text: the one that the fewest items contradict."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, pairwise

from rlcore.reading.items import BRACKETS, Item
from rlcore.reading.labels import NEW_LINE
from rlcore.reading.pieces import Piece
from rlcore.reading.report import Skipped, shown
from rlcore.reading.tables import ACTION, CUT, DONE, ENDED, EPISODE, FLAGS, NEXT, REWARD, STATE, role_of

Layout = tuple[str, ...]

RUNS: list[Layout] = [(STATE, REWARD), (STATE, ACTION, REWARD)]  # repeated along a line
TRANSITIONS: list[Layout] = [
    (STATE, REWARD, NEXT),
    (STATE, NEXT, REWARD),
    (STATE, ACTION, REWARD, NEXT),
    (STATE, ACTION, NEXT, REWARD),
    (STATE, ACTION, REWARD, NEXT, DONE),
    (STATE, ACTION, NEXT, REWARD, DONE),
    (STATE, ACTION, REWARD, NEXT, ENDED, CUT),
    (STATE, ACTION, NEXT, REWARD, ENDED, CUT),
]
ASK_FOR_HEADER = "Name the columns in a first line."
_SAMPLES = {STATE: "A", ACTION: "left", REWARD: "0", NEXT: "B", DONE: "True", ENDED: "True", CUT: "False"}


def choose_layout(pieces: list[Piece], skipped: list[Skipped]) -> tuple[Layout, list[Piece]]:
    misfits = _misfits(pieces)
    if rest := _without_label_column(pieces, min(misfits.values()), skipped):
        pieces, misfits = rest, _misfits(rest)
    best = min(misfits, key=misfits.__getitem__)
    if pieces[0].items[0].is_number and best != RUNS[0] and list(misfits.values()).count(0) > 1:
        orders = " or as ".join(", ".join(layout) for layout, count in misfits.items() if not count)
        raise pieces[0].items[0].refusal(f"the steps may be read as {orders}. {ASK_FOR_HEADER}", ", ".join(best))
    if best in RUNS and _is_a_log(pieces):
        cause = f"{{}} is ambiguous: it may be a state, or the number of an episode. {ASK_FOR_HEADER}"
        raise pieces[0].items[0].refusal(cause, "episode, state, reward")
    if ACTION in best:
        _check_action_column(pieces, best)
    return best, pieces


def _check_action_column(pieces: list[Piece], layout: Layout) -> None:
    fits, width = _allowed(pieces, layout)[ACTION], len(layout)
    steps = [(piece.items[at - 1], piece.items[at]) for piece in pieces for at in range(1, len(piece.items), width)]
    if misfit := next((action for _, action in steps if _kind(action) not in fits), None):
        state, action = next((step for step in steps if _kind(step[1]) in fits), steps[0])
        otherwise = f"If {shown(action.text)} is no action, then {shown(state.text)} has no reward after it."
        raise misfit.refusal(f"{{}} stands where an action belongs. Is one missing? {otherwise}", example_of(layout))


def example_of(layout: Layout) -> str:
    """A right line."""
    return ", ".join(_SAMPLES.get(role, "1") for role in layout)


def _without_label_column(pieces: list[Piece], misfits: int, skipped: list[Skipped]) -> list[Piece] | None:
    """A first column is dropped if it counts the lines, as `Day 1` and `Day 2` do, and the rest reads better alone."""
    firsts = [piece for piece in pieces if piece.joint == NEW_LINE]
    labels = [piece.items[0] for piece in firsts]
    if len({label.key for label in labels}) < len(labels) or min((len(p.items) for p in firsts), default=0) < 3:
        return None
    rest = [replace(piece, items=piece.items[piece.joint == NEW_LINE :]) for piece in pieces]
    if rest[0].items[0].is_number:
        return None
    left = min(_misfits(rest).values())
    stems = {_counter(label)[0] for label in labels}
    counts = len(stems) == 1 and all(_counter(label)[1] >= 0 for label in labels)
    if counts and left < misfits and (len(labels) > 1 or stems == {""} or role_of(labels[0].key) == EPISODE):
        skipped += [Skipped(label.line, label.text, "a label") for label in labels]
        return rest
    is_unused = stems.isdisjoint(_counter(item)[0] for piece in rest for item in piece.items if not item.is_number)
    could_be_either = counts and len(labels) > 1 and left == misfits and role_of(labels[0].key) != STATE
    if is_unused and (could_be_either or (left == 0 < misfits and (counts or len(labels) > 1))):
        raise labels[0].refusal(
            "{} is ambiguous: it may be a state, or a label for the line. Put a colon after a label, and a reward "
            "after a state. For states and actions, add a header.",
            "Day 1: A, 0, B, 1",
        )
    return None


def _is_a_log(pieces: list[Piece]) -> bool:
    """Whether the lines look like rows of a table that has lost its header, with the episode's number first."""
    first = pieces[0].items
    if len({(len(piece.items), piece.joint) for piece in pieces}) > 1 or len(pieces) < 2 or len(first) > 5:
        return False
    stems, numbers = zip(*(_counter(piece.items[0]) for piece in pieces), strict=True)
    if stems[0] and (len(first) < 3 or first[1].is_number or role_of(stems[0]) == STATE or numbers[-1] == numbers[0]):
        return False
    counts_up = len(set(stems)) == 1 and numbers[0] in (0, 1) and all(b - a in (0, 1) for a, b in pairwise(numbers))
    return counts_up and any(not item.is_number for item in first[1:-1])


def _counter(item: Item) -> tuple[str, int]:
    """`Day 2` as ("day", 2). A name that does not end in a number has -1."""
    stem = item.key.rstrip("0123456789")
    return stem.strip(), int(item.key[len(stem) :] or -1)


def _misfits(pieces: list[Piece]) -> dict[Layout, int]:
    usual = Counter(len(piece.items) for piece in pieces).most_common(1)[0][0]
    kinds = Counter(tuple(map(_kind, piece.items)) for piece in pieces)
    misfits = {}
    for layout in RUNS + [layout for layout in TRANSITIONS if len(layout) == usual]:
        if (wrong := _run_misfits(pieces, layout) if layout in RUNS else _transition_misfits(pieces, layout)) is None:
            continue
        allowed = _allowed(pieces, layout)
        if layout == RUNS[1] and allowed[ACTION].isdisjoint(kind for row in kinds for kind in row[1::3]):
            continue  # nothing could be an action
        for row, count in kinds.items():
            wrong += count * sum(kind not in allowed[role] for kind, role in zip(row, cycle(layout)))
        misfits[layout] = wrong
    if usual > 2 and _are_bracketed(pieces) and 0 in list(misfits.values())[1:]:
        misfits[RUNS[0]] += 1  # (0, 1, 5), (1, 0, 2) are steps, rather than short episodes
    return misfits


def _allowed(pieces: list[Piece], layout: Layout) -> dict[str, set[str]]:
    """The kinds of item that fit each role. Only a step that stands apart tells a numbered action from a reward."""
    names = {"name", "odd", "number"} if pieces[0].items[0].is_number else {"name", "odd"}
    stands_apart = len(layout) > 4 or (_are_bracketed(pieces) and len(pieces[0].items) == len(layout))
    actions = {"name", "number"} if stands_apart else {"name"}
    flags = {"truth", "number"} if DONE in layout else {"truth"}
    return {STATE: names, NEXT: names, ACTION: actions, REWARD: {"number"}} | dict.fromkeys(FLAGS, flags)


def _are_bracketed(pieces: list[Piece]) -> bool:
    return any(p.joint == BRACKETS for p in pieces) and len({len(p.items) for p in pieces} - {1}) == 1


def _kind(item: Item) -> str:
    if item.is_number:
        return "number"
    if item.key in ("true", "false"):
        return "truth"
    return "odd" if item.text.lstrip("-+.")[:1].isdigit() else "name"  # such as 1O, which is no action


def _run_misfits(pieces: list[Piece], layout: Layout) -> int:
    width = len(layout)
    states = [item for piece in pieces for item in piece.items[:-1:width]]
    keys, spellings = {item.key for item in states}, {item.text for item in states if not item.is_number}
    ends = [piece.items[-1] for piece in pieces if len(piece.items) % width == 1]
    actions = [item for piece in pieces for item in piece.items[1::width]] if ACTION in layout else []
    unfinished = sum(len(piece.items) % width > 1 for piece in pieces)
    return unfinished + sum(end.key in keys for end in ends) + sum(action.text in spellings for action in actions)


def _transition_misfits(pieces: list[Piece], layout: Layout) -> int | None:
    """None if nothing suggests transitions: no row leads to the next, and none has a heading or an end marked."""
    rows = [piece.items for piece in pieces if len(piece.items) == len(layout)]
    states, at = {row[0].key for row in rows}, layout.index(NEXT)
    follows = [(row, row[at].key == following[0].key) for row, following in pairwise([*rows, [Item("", 0)]])]
    links = [is_linked for row, is_linked in follows if row[at].key in states]
    if not any(links) and not pieces[0].is_labelled and _kind(pieces[0].items[-1]) != "truth":
        return None
    misfits = len(pieces) - len(rows) + sum(row[at].is_number and "." in row[at].text for row in rows)
    if len(layout) > 4:  # flags follow, and only a row where none is true must lead to the next
        return misfits + sum(not linked and {f.key for f in row[4:]} <= {"false", "0"} for row, linked in follows[:-1])
    return misfits + links.count(False) + (not any(links))
