"""Tables whose columns are named in a header row."""

import csv
import re
import unicodedata
from collections.abc import Iterable

from rlcore.reading.items import Item, cells, words
from rlcore.reading.lines import WIDE, Line
from rlcore.reading.numbers import read_number
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.words import count

EPISODE, STEP, STATE, ACTION, REWARD, NEXT = "episode", "step", "state", "action", "reward", "next state"
DONE, CUT, PROBABILITY = "done", "truncated", "probability"

Row = dict[str, Item]  # by the role of each column

_NAMES = {
    EPISODE: r"(episode|ep|trial|trajectory|traj|rollout|run|game)(id|no|number|num|index|idx)?",
    STEP: r"(t|time|step|timestep)(id|no|number|num|index|idx|t)?",
    STATE: r"(current|from|start|source)?(s|state|states|obs|observation)(s|t|st)?|from|source",
    ACTION: r"(a|act|action|actions)(a|t|at|taken)?",
    REWARD: r"(immediate)?(r|rew|reward|rewards)(r|t|rt|t\+|rt\+|received)?",
    NEXT: r"(next|new|to|end)(s|state|obs|observation)(s?'|st\+)?"
    r"|(s|state|obs)('|t\+|next|prime)|to|next|target|successor",
    DONE: r"(is)?(done|terminal|terminated)",
    CUT: r"truncated",
    PROBABILITY: r"(transition)?(p|pr|prob|probability|chance)(p|s'sa?|ss')?",
}


def role_of(name: str) -> str:
    """What a column with this name holds, or "". Counters, as in `State 2`, and punctuation do not matter."""
    letters = re.sub(r"[^a-z'+]", "", unicodedata.normalize("NFKC", name[:100]).lower())
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, letters)), "")


def roles_of(names: Iterable[str]) -> list[str]:
    roles = [role_of(name) for name in names]
    if roles.count(STATE) == 2 and roles.count(REWARD) == 1:  # as in s1, r, s2
        roles[roles.index(STATE, roles.index(STATE) + 1)] = NEXT
    return roles


def _is_data(name: str) -> bool:
    """A number, or a state with its reward such as `s 1`."""
    return read_number(name) is not None or bool(re.search(r"^[-+.]?\d|^\w +[-+.\d]", name))


class Header:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.delimiter = next((sign for sign in "\t;,|" if sign in line.text.strip(" \t,;")), "")
        text = line.text.replace("→", self.delimiter or WIDE)
        if self.delimiter:
            self.names = self._split(text)
        else:
            self.names = re.sub(r"(?i)\b(next|new) ", r"\1_", text).split()
        self.roles = roles_of(self.names)

    def names_all(self, *roles: str) -> bool:
        return set(roles) <= set(self.roles) and not any(map(_is_data, self.names))

    def skipped(self) -> list[Skipped]:
        unused = [name for name, role in zip(self.names, self.roles, strict=True) if name and not role]
        number, text = self.line
        return [Skipped(number, text.strip(), "a header"), *(Skipped(number, name, "a column") for name in unused)]

    def cells(self, line: Line) -> list[Item] | None:
        """A row's cells, if it is written as the header is and has none too many."""
        if not self.delimiter or self.delimiter not in line.text or (self.delimiter == "," and line.text[0] in "(["):
            return None
        if line.text.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', line.text):
            raise ReadingError("a quotation mark is not closed. Does a cell hold a line break?", line.number, '"')
        texts = self._split(line.text)
        if len(texts) > len(self.names) or ("→" in self.line.text):
            return None
        return [Item(text, line.number, self.delimiter) for text in texts]

    def words(self, line: Line) -> list[Item]:
        """A row's cells where it is written otherwise than the header, or with spaces alone."""
        if not (found := cells(line)):
            raise ReadingError("the row is empty.", line.number, line.text)
        return found if len(found) >= len(self.names) else [word for cell in found for word in words(cell)]

    def row(self, cells: list[Item]) -> Row:
        """Cells that are missing from the end are empty."""
        if len(cells) == len(self.names) + 1 and not self.delimiter and cells[0].text.isdigit():
            cells = cells[1:]  # the index that pandas prints
        if len(cells) > len(self.names):
            extra = cells[len(self.names)]
            raise extra.refusal(
                f"{{}} is one item too many, as the header names {count(len(self.names), 'column')}. "
                "If a comma is part of a number, use a decimal point."
            )
        cells = cells + [Item("", cells[0].line)] * (len(self.names) - len(cells))
        return {role: cell for role, cell in zip(self.roles, cells, strict=True) if role}

    def check_each_once(self) -> None:
        seen = set()
        for name, role in zip(self.names, self.roles, strict=True):
            if role and role in seen:
                raise ReadingError(
                    f"{shown(name)} is a second column for the {role}. Rename one.", self.line.number, name
                )
            seen.add(role)

    def _split(self, text: str) -> list[str]:
        texts = [cell.strip() for cell in next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))]
        while texts and not texts[-1]:
            texts.pop()
        return texts
