"""Tables whose columns are named in a header row."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rlcore.reading.items import Item, cells, words
from rlcore.reading.lines import WIDE, Line
from rlcore.reading.numbers import read_number
from rlcore.reading.printed import with_tabs
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.words import count

EPISODE, STEP, STATE, ACTION, REWARD, NEXT = "episode", "step", "state", "action", "reward", "next state"
DONE, ENDED, CUT, PROBABILITY = "done", "terminated", "truncated", "probability"
FLAGS = (DONE, ENDED, CUT)
MAX_COLUMNS = 200

Row = dict[str, Item]  # by the role of each column

_NAMES = {
    EPISODE: r"(episode|ep|trial|trajectory|traj|rollout|run|game)(id|no|number|num|index|idx)?",
    STEP: r"(t|time|step|timestep)(id|no|number|num|index|idx|t)?",
    STATE: r"(current|from|start|source|prev|previous|old)?(s|state|obs|observation)(s|t|st|id)?|from|source",
    ACTION: r"(a|act|action|actions)(a|t|at|taken)?",
    REWARD: r"(immediate)?(r|rew|reward|rewards)(r|t|rt|t\+|rt\+|received)?",
    NEXT: r"(next|new|to|end|n)(s|state|obs|observation)(s?'|st\+|s)?"
    r"|(s|state|obs|observation)('|t\+|next|new|prime|p)|to|next|target|successor",
    DONE: r"d|(is|episode|game)?(dones?|end|ended|final|finished|last|over)",
    ENDED: r"(is)?(term|terminals?|terminated|terminations?)",
    CUT: r"\w*trunc\w*|(is|was)?(timeouts?|cut|cutoff)",
    PROBABILITY: r"(transition)?(p|pr|prob|probability|chance)(p|s'sa?|ss')?",
}
# A name in the first group may stand anywhere. The others could describe a step, so they must precede the episode.
_OWNER = re.compile(
    r"(?i)(?:(team|group|cohort|pair|student|user|subject|participant|seed|env|worker|session|experiment)"
    r"|run|trial|game|class|name|player|agent|policy)[ _]?(?:id|name|no|number|#)?"
)
_ARGUMENTS = re.compile(r"(?<=\w) ?\([^()]*\)")  # as in p(s'|s) or Reward (points)


@lru_cache(maxsize=1024)
def role_of(name: str) -> str:
    """What a column with this name holds, or "". Counters, as in `State 2`, and punctuation do not matter."""
    letters = re.sub(r"[^a-z'+]", "", unicodedata.normalize("NFKC", _ARGUMENTS.sub("", name[:100])).lower())
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, letters)), "")


def roles_of(names: Iterable[str]) -> list[str]:
    roles = [role_of(name) for name in names]
    if roles.count(STATE) == 2 and roles.count(REWARD) == 1:  # as in s1, r, s2
        roles[roles.index(STATE, roles.index(STATE) + 1)] = NEXT
    return roles


def split(text: str, delimiter: str) -> list[str]:
    """A row's cells without the empty ones at its end, or its words if there is no delimiter."""
    texts = next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
    texts = [cell.strip() for cell in texts]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _is_a_mean(row: list[Item]) -> bool:
    return any(re.match(r"(mean|average|avg)\b", cell.key) for cell in row)


def _is_data(name: str) -> bool:
    """A number, a state with its reward such as `s 1`, or a key with its value."""
    return read_number(name) is not None or bool(re.search(r"^[-+.]?\d|^\w +[-+.\d]|^(?!Unnamed).*[:=] ?\S", name))


class Header:
    def __init__(self, line: Line) -> None:
        self.line, self.spelling = line, line.text.split()
        text = _ARGUMENTS.sub(lambda found: "%" * ("%" in found[0]), line.text)
        self.delimiter = next((sign for sign in "\t;,|" if sign in text.strip(" \t,;")), "")
        text = text.replace("→", self.delimiter or WIDE)
        self.names = split(text if self.delimiter else re.sub(r"(?i)\b(next|new) | #", r"\1_", text), self.delimiter)
        self.roles = roles_of(self.names)
        self.owners: list[int] = []  # columns such as Team, within which the episodes are numbered
        if {EPISODE, STATE} <= set(self.roles):
            whose = {at: found for at, name in enumerate(self.names) if (found := _OWNER.fullmatch(name))}
            number = max(at for at, role in enumerate(self.roles) if role == EPISODE)
            self.owners = [at for at in whose if at < number or whose[at][1]][:3]
            self.roles = ["" if at in self.owners else role for at, role in enumerate(self.roles)]

    def aligned(self, rows: list[Line]) -> tuple["Header", list[Line]]:
        """The header and its rows, cut into columns if they were printed so."""
        first, *cut = [self.line, *rows] if self.delimiter else with_tabs([self.line, *rows])
        header = Header(first)
        return (header, cut) if set(header.roles) >= set(self.roles) - {""} else (self, rows)

    def names_all(self, *roles: str) -> bool:
        return set(roles) <= set(self.roles) and not any(map(_is_data, self.names))

    def skipped(self, *unused: str) -> list[Skipped]:
        """The header itself, and the columns with no role or one of these."""
        columns = [at for at, role in enumerate(self.roles) if role in ("", *unused) and at not in self.owners]
        names = filter(None, (self.names[at] for at in columns))
        number = self.line.number
        return [Skipped(number, self.line.text.strip(), "a header"), *(Skipped(number, n, "a column") for n in names)]

    def cells(self, line: Line) -> list[Item] | None:
        """A row's cells, if it is written as the header is and has none too many."""
        if not self.delimiter or self.delimiter not in line.text or (self.delimiter == "," and line.text[0] in "(["):
            return None
        if line.text.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', line.text):
            raise ReadingError("a quotation mark is not closed. Does a cell hold a line break?", line.number, '"')
        texts = split(line.text, self.delimiter)
        if len(texts) > len(self.names) + (self.delimiter == "\t") or ("→" in self.line.text):
            return None
        return [Item(text, line.number, self.delimiter) for text in texts]

    def words(self, line: Line) -> list[Item]:
        """A row's cells where it is written otherwise than the header, or with spaces alone."""
        if not self.delimiter and '"' in line.text:  # as R's write.table quotes them
            return [Item(text, line.number, " ") for text in split(line.text, "")]
        if not (found := cells(line)):
            raise ReadingError("the row is empty.", line.number, line.text)
        parts = [word for cell in found for word in words(cell)]
        is_run_together = self._has_index([parts]) or any(re.match(r"-?\d\S* ", cell.text) for cell in found)
        return parts if len(found) < len(self.names) or (not self.delimiter and is_run_together) else found

    def _has_index(self, table: list[list[Item]]) -> bool:
        """Whether each row begins with a number of its own that the header has no name for, as pandas and R write."""
        if self.delimiter in (",", ";") or any(len(row) != len(self.names) + 1 for row in table):
            return False
        is_counted = self.roles[0] not in (EPISODE, STEP) or all(row[1].is_number for row in table)
        index = [row[0].text for row in table]
        return is_counted and all(map(str.isdigit, index)) and all(a != b for a, b in pairwise(index))

    def rows(self, table: list[list[Item]], merged: str) -> list[Row]:
        """Cells that are missing from the end are empty. An empty cell in the `merged` column repeats the one above."""
        if (width := len(self.names)) > MAX_COLUMNS:
            raise ReadingError(f"the table has {width:,} columns, and the limit is {MAX_COLUMNS}.", self.line.number)
        table = [row[1:] for row in table] if self._has_index(table) else table
        for row in table:
            if len(row) > width:
                raise row[width].refusal(
                    f"{{}} is one item too many, as the header names {count(width, 'column')}. "
                    "If a comma is part of a number, use a decimal point."
                )
            row += [Item("", row[0].line)] * (width - len(row))
        for at in [at for at, role in enumerate(self.roles) if role == merged or at in self.owners]:
            named = [row[at].key for row in table if row[at].text]
            is_repeated = self.roles[at] == EPISODE and not self.owners and any(a == b for a, b in pairwise(named))
            for above, row in pairwise(table):
                if not row[at].text and (is_repeated or (row is table[-1] and _is_a_mean(row))):
                    raise ReadingError("this row names no episode. If it is no step, put # before it.", row[at].line)
                row[at] = row[at] if row[at].text else row[at].reworded(above[at].text)
        for row in table if self.owners else []:
            at = self.roles.index(EPISODE)
            row[at] = row[at].reworded(" of ".join(row[column].text for column in (at, *self.owners)))
        return [{role: cell for role, cell in zip(self.roles, row, strict=True) if role} for row in table]

    def check_each_once(self) -> None:
        for at, role in enumerate(self.roles):
            if role and self.roles.index(role) < at:
                cause = f"{shown(self.names[at])} is a second column for the {role}. Rename one."
                raise ReadingError(cause, self.line.number, self.names[at])
