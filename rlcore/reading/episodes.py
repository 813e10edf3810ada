"""Reading typed episodes.

    text    = titles, perhaps a header, then episodes, with comments anywhere
    episode = a line of steps, perhaps with a label, a terminal name and a repeat count;
              or the lines under a heading; or rows of a table
    step    = state, perhaps action, reward; in a row, perhaps the next state too

The text passes through these modules in turn. `Day 1: A, 0, B, 1; B, 1 (x6)` shows what each does.

    lines            gives it one kind of space, dash and arrow
    outline, titles  set aside titles, headings and the header
    tables, printed  cut the rows under a header into cells
    labels           takes off `Day 1:` and `(x6)`
    items, spacing   cut the rest into names and numbers: A 0 B 1 B 1
    pieces           groups them where the separator changes: [A 0 B 1] [B 1]
    layouts          says which is which: state, reward
    steps            gathers the steps into episodes, whose names are numbered here
"""

import math
import re
from dataclasses import replace
from functools import cache

from rlcore.reading.items import Item
from rlcore.reading.labels import NEW_LINE, NO_COMMENT, Entry
from rlcore.reading.layouts import ASK_FOR_HEADER, RUNS, Layout, choose_layout, example_of
from rlcore.reading.lines import content_lines
from rlcore.reading.log import EpisodeLog
from rlcore.reading.names import MAX_TYPED_STATES, Names
from rlcore.reading.outline import TOTAL, outline
from rlcore.reading.pieces import Piece, pieces_of
from rlcore.reading.report import ReadingError, Skipped, shown, with_example
from rlcore.reading.spacing import stem_of
from rlcore.reading.steps import Typed, from_rows, from_runs
from rlcore.reading.tables import ACTION, EPISODE, PROBABILITY, REWARD, STATE, Header
from rlcore.worlds.episode import Episode

MAX_TYPED_STEPS = 50_000

_EXAMPLE = "A, 0, B, 1"


@with_example(_EXAMPLE)
def parse_episodes(text: str) -> EpisodeLog:
    """A last name with no reward after it is a terminal state. Names match in any letter case."""
    skipped: list[Skipped] = []
    header, entries = outline(content_lines(text, skipped, keep=NO_COMMENT), skipped)
    if not entries:
        if skipped:
            raise ReadingError(
                f"{shown(skipped[-1].text)} has no rewards, and no episode follows it.", *skipped[-1][:2]
            )
        raise ReadingError("The text is empty. Type one episode a line, as state, reward, state, reward.")
    if header:
        header, rows = header.aligned([entry.line for entry in entries])
        entries = [entry._replace(line=row) for entry, row in zip(entries[-len(rows) :], rows, strict=True)]
    layout, pieces = _under(header, entries, skipped) if header else _without_header(entries, skipped)
    with with_example(_EXAMPLE if layout == RUNS[0] else example_of(layout)):
        episodes = from_rows(pieces) if pieces[0].roles else from_runs(pieces, layout)
        episodes = _without_totals(episodes, skipped)
        log = _numbered(episodes, sorted(skipped))
    if layout == RUNS[1] and not header and not pieces[0].roles:
        _check_actions(episodes, log)
    _check_no_cut_in_words(episodes, skipped)
    names = ", ".join(filter(None, layout))
    return replace(log, layout=f"a row a step: {names}" if pieces[0].roles else names)


def _without_header(entries: list[Entry], skipped: list[Skipped]) -> tuple[Layout, list[Piece]]:
    pieces = pieces_of(entries, skipped)
    first = pieces[0].items[0]
    if pieces[0].roles:
        return tuple(pieces[0].roles), pieces
    if all(
        item.value is None and not re.search(r"(?:^|[=/] ?)[-+.]*\d", item.text)
        for piece in pieces
        for item in piece.items
    ):
        raise first.refusal("{} has no reward after it, and there are no rewards anywhere. Put one after each state.")
    layout, pieces = choose_layout(pieces, skipped)
    if len(layout) == 3 and layout not in RUNS and all(piece.joint == NEW_LINE for piece in pieces):
        raise first.refusal(
            "the lines may be single steps or whole episodes, which is ambiguous. If they are steps, add a header. "
            "If they are episodes, each state needs a reward after it.",
            ", ".join(layout),
        )
    return layout, _with_roles(pieces, layout)


def _under(header: Header, entries: list[Entry], skipped: list[Skipped]) -> tuple[Layout, list[Piece]]:
    """A header names the columns of a table with a row a step, or else the order of the items in each step."""
    roles = header.roles
    skipped += header.skipped(PROBABILITY)
    if counts := next((name for name in header.names if name.lower() in ("count", "times", "frequency")), None):
        cause = f"the column {shown(counts)} counts repeats, which a table cannot do. Give each step its own row."
        raise ReadingError(cause, header.line.number, counts, "episode, state, reward")
    rows = [header.cells(entry.line) for entry in entries]
    if roles.count(REWARD) > 1 and roles.count(STATE) > 1:
        layout = RUNS[ACTION in roles]
        if not all(rows):
            return layout, pieces_of(entries, skipped)
        kept = [
            [cell for cell, role in zip(row or [], roles, strict=False) if role not in ("", EPISODE)] for row in rows
        ]
        for items, entry in zip(kept, entries, strict=True):
            while items and not items[-1].text:
                items.pop()
            if not items:
                raise ReadingError("the episode is empty.", entry.line.number, entry.line.text)
        return layout, [Piece(row, entry.joint) for row, entry in zip(kept, entries, strict=True)]
    header.check_each_once()
    if all(roles) and EPISODE not in roles and not all(rows):
        listed = pieces_of(entries, labels := list[Skipped]())
        if len(listed) != len(entries) or labels or any(len(piece.items) >= 2 * len(roles) for piece in listed):
            skipped += labels
            return tuple(roles), _with_roles(listed, tuple(roles))
    named = header.rows([row or header.words(entry.line) for entry, row in zip(entries, rows, strict=True)], EPISODE)
    pieces = [
        Piece(list(row.values()), entry.joint, times=entry.times[0], roles=list(row))
        for entry, row in zip(entries, named, strict=True)
    ]
    return tuple(roles), pieces


def _with_roles(pieces: list[Piece], layout: Layout) -> list[Piece]:
    if layout in RUNS:
        return pieces
    for piece in pieces:
        if len(piece.items) != len(layout):
            cause = f"the step from {{}} has {len(piece.items)} items, and needs {len(layout)}: {', '.join(layout)}."
            raise piece.items[0].refusal(cause, example_of(layout))
    return [replace(piece, roles=list(layout)) for piece in pieces]


def _without_totals(episodes: list[Typed], skipped: list[Skipped]) -> list[Typed]:
    """A last line such as `Total, 5` must be the sum of its episode's rewards, or of all those above it."""
    ordinary = {step[STATE].key for each in episodes for step in each.steps[: None if each.end else -1]}
    above, line = 0.0, None
    for steps, _, times, _ in episodes:
        *rewards, last = (step[REWARD].value or 0 if REWARD in step else 0 for step in steps)
        total, line = steps[-1][STATE], steps[-2][STATE].line if rewards else line
        if line not in (None, total.line) and total.key not in ordinary and re.fullmatch(TOTAL, total.key):
            if not math.isclose(last, above + sum(rewards)) and not (rewards and math.isclose(last, sum(rewards))):
                cause = "{} is not the sum of the rewards before it. Put # before it, or if it is a state, add an end."
                raise total.refusal(cause, "Total, 1, End")
            skipped.append(Skipped(total.line, total.text, "a total"))
            del steps[-1]
            last = 0
        above, line = above + (sum(rewards) + last) * times, total.line
    return [episode for episode in episodes if episode.steps]


def _check_no_cut_in_words(episodes: list[Typed], skipped: list[Skipped]) -> None:
    """`Episode 1 (cut)` does not say where it stopped, and must not pass as having ended."""
    notes = [Item(each.text, each.line) for each in skipped if each.reason in ("a heading", "a label")]
    for note in notes + [episode.end for episode in episodes if episode.end]:
        if re.search(r"truncated|(?:^|\()cut(?: off)?(?:$|\))", note.key):
            cause = "{} marks a cut episode. To say where it stopped, use a table with these columns."
            raise note.refusal(cause, "state, reward, next state, truncated")


def _numbered(typed: list[Typed], skipped: list[Skipped]) -> EpisodeLog:
    states, actions, ends = Names("state", MAX_TYPED_STATES), Names("action", MAX_TYPED_STATES), Names("terminal state")
    with_actions = any(ACTION in step and step[ACTION].text for episode in typed for step in episode.steps)
    episodes, endings, n_steps = [], [], 0
    episode_of = cache(Episode)  # checking one costs more than reading it, and short ones recur
    for steps, end, times, cut_at in typed:
        first = steps[0][STATE]
        if (n_steps := n_steps + times * len(steps)) > MAX_TYPED_STEPS:
            raise ReadingError(f"there are too many steps. The limit is {MAX_TYPED_STEPS:,}.", first.line)
        visited = tuple(states.index(step[STATE]) for step in steps)
        rewards = tuple((step.get(REWARD) or Item("", first.line)).as_reward(step[STATE]) for step in steps)
        taken = tuple(actions.index(s.get(ACTION) or Item("", s[STATE].line)) for s in steps) if with_actions else None
        episodes += [episode_of(visited, rewards, states.index(cut_at) if cut_at else None, taken)] * times
        endings += [ends.spellings[ends.index(end)] if end else ""] * times
    _check_names(states, ends)
    return EpisodeLog(episodes, states.spellings, actions.spellings, endings, skipped)


def _check_names(states: Names, ends: Names) -> None:
    """Any name may be terminal, so a slip at the end of a line would otherwise pass as one."""
    stems = {stem_of(state) for state in states.first.values()}
    for key, end in ends.first.items():
        if end in states:
            raise end.refusal(
                f"{{}} has no reward after it, so it is a terminal state, but on line {states.first[key].line} "
                "it is an ordinary state. Add the missing reward, or rename the end."
            )
        glued = re.fullmatch(r"(.*[^\W\d])[-+]*[\d.]+", key)
        if (stem_of(end) not in stems and stem_of(end)) or (glued and glued[1] in states.first):
            raise end.refusal("{} is ambiguous: a terminal name, or a state and its reward with no comma between them?")
        if re.fullmatch(r"x\d+|twice|.* times\)?", key) and not any(state.startswith("x") for state in states.first):
            raise end.refusal(
                "{} is ambiguous: a terminal name or a repeat count? Put a count in brackets.", "B, 1 (x6)"
            )
    joints = {*ends.first, "and", "then", "or"}
    for key, state in states.first.items():
        if (two := re.fullmatch(r"(\S+) (/ )?(.+)", key)) and two[3] in states.first and (two[2] or two[1] in joints):
            raise state.refusal("{} is ambiguous: one name, or the end of one episode and the start of the next?")


def _check_actions(episodes: list[Typed], log: EpisodeLog) -> None:
    """`A, B, 1` may be two states with a reward left out, and `Bus stop 1` one state and its reward."""

    def kinds(names: list[str]) -> set[str]:
        return {re.sub(r"^[A-Z]$", "A", name.rstrip("0123456789 ")) for name in names}

    steps = [step for episode in episodes for step in episode.steps]
    pairs = {(step[STATE].key, step[ACTION].key) for step in steps}
    # Without commas, only names that pair up in several ways, or symbols such as s1, show that there are actions.
    if len(pairs) == max(len(log.state_names), len(log.action_names)):
        for state, action in ((step[STATE], step[ACTION]) for step in steps):
            if action.gap == " " and re.search(r"[^\W\d_]{2}", state.text):
                raise state.reworded(f"{state.text} {action.text}").refusal(
                    "{} is ambiguous: one name, or a state and an action? Put commas between the items.",
                    "Front door, 5, Bus stop, 1",
                )
    is_short = all(len(episode.steps) == 1 for episode in episodes)
    is_shared = set(log.state_names) & set(log.action_names)
    if "" not in kinds(log.action_names) <= kinds(log.state_names) and (is_short or is_shared):
        state, action = steps[0][STATE], steps[0][ACTION]
        cause = f"the reward after {shown(state.text)} is {shown(action.text)}, which is not a number."
        raise ReadingError(
            f"{cause} Is it an action? {ASK_FOR_HEADER}", action.line, action.text, "state, action, reward"
        )
