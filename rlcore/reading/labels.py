"""Taking labels and repeat counts off the lines of episodes."""

import re
from typing import NamedTuple

from rlcore.reading.items import ARROW, NESTED
from rlcore.reading.lines import Line
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.reading.tables import ACTION, STATE, role_of

# How some data follow what came before: on a new line, as a new episode, or as more of the same one.
NEW_LINE, NEW_EPISODE, SAME_EPISODE = "\n", NESTED, "+"

EPISODE_WORDS = r"(?:[eé]pis[oó]d(?:e|io)s?|эпизод|ep\.?|trials?|trajector(?:y|ies)|rollouts?)"
OTHER_WORDS = r"(?:run|game|sequence|sample|path|walk|day|τ)"
_COUNT = r" ?[#_]?(?P<first>\d{1,9})(?: ?(?:-|to) ?(?P<last>\d{1,9}))?"
_LIST_MARK = re.compile(
    r"(?:\(?(?:\d+|[a-z]|[ivx]+)\)|(?:\d+|[a-z]|[ivx]+)\.(?=\s)|\[\d+\]|#\d+(?= [^\W\d])|[•◦▪·]|[*-](?=\s(?!\d)))\s*"
)
EPISODE_LABEL = re.compile(
    rf"\**{EPISODE_WORDS}{_COUNT}(?![\w'/]|\.\d)(?: ?\([^()]*\)(?=\**:))?\**(?: ?[:.)=]\**| - )?", re.IGNORECASE
)
HEADING = re.compile(
    rf"[-#*=_ ]*(?:(?:{EPISODE_WORDS}|{OTHER_WORDS}(?=.*:)){_COUNT}|(?:first|second|third|\w+th|next|last) episode)"
    r"(?: ?\([^()]*\))?[-:.*=_ ,;\t]*",
    re.IGNORECASE,
)
NO_COMMENT = re.compile(rf"{HEADING.pattern}|(?:{EPISODE_WORDS}|{OTHER_WORDS}|step) # \D*", re.IGNORECASE)
_STEP_LABEL = re.compile(r"(?:step|time|t) ?=? ?(\d{1,9}) ?:", re.IGNORECASE)
LABEL = re.compile(r"""(?P<name>[^\s,;:=→"'(\[{][^,;\t:=→\[]{0,40})(?::\**(?!\d\d\b|\w+[\[:])|(?<! )=|=(?= ))""")
_DASHED_LABEL = re.compile(r"[^\W\d]{3,20} ?#?\d+ - (?=[^-+.\d][^,;\t→]*[,;\t→])")  # as in Run 3 - A, 1
_NEXT_LABEL = re.compile(rf"(?<=[\s,;])(?={EPISODE_WORDS} ?#?\d+ ?:)", re.IGNORECASE)

_SPELT = dict(zip(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(2, 11), strict=True))
_HOW_MANY = rf"(?:\d{{1,9}} ?|(?:{'|'.join(_SPELT)}) )"
_TIMES = rf"(?:{_HOW_MANY}(?:[x×]|times)|once|twice)"
_TIMES_BEFORE = re.compile(
    rf"\(?(?:\d{{1,9}} ?(?:×|\* |x(?=[ :)]))|{_HOW_MANY}(?:times\b|episodes(?: of\b|:))|(?:once|twice):)\)?:?",
    re.IGNORECASE,
)
TIMES_AFTER = re.compile(
    rf"[(\[](?:repeated )?(?:[x×*] ?\d{{1,9}}|{_TIMES}|{_HOW_MANY}episodes)[)\]]|(?:×|(?<=[)\]]) ?\*) ?\d{{1,9}}\b"
    rf"|(?<=[\w)\]]) (?:[x*] ?\d{{1,9}}|{_TIMES})(?=$|;|\.$)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:(?<=\d )\((?=\w)|(?<=\w )\((?=\d))(?=[^()]* [^\W\d])[^(),;→]*\)$")


class Entry(NamedTuple):
    line: Line
    joint: str
    is_labelled: bool = False  # as one episode
    times: tuple[int, int] = (1, 1)  # the repeat counts before it and after it


def unlabelled(entries: list[Entry], skipped: list[Skipped]) -> list[Entry]:
    """Labels and repeat counts taken off, and lines that were wrapped joined up again."""
    found: list[Entry] = []
    last_step, last_label = None, ""
    for entry in entries:
        for index, text in enumerate(_NEXT_LABEL.split(entry.line.text)):
            number, text = entry.line.number, text.strip()
            label, rest, span = _label(text)
            joint, is_labelled = entry.joint, entry.is_labelled
            if not label:
                joint = SAME_EPISODE if found and joint != NEW_EPISODE and _is_wrapped(found[-1], rest) else joint
            elif step := _STEP_LABEL.fullmatch(label):
                goes_on = last_step is not None and int(step[1]) > last_step and joint != NEW_EPISODE
                joint, is_labelled, last_step = SAME_EPISODE if goes_on else NEW_EPISODE, True, int(step[1])
            elif label == last_label and label[-1:].isdigit():  # a column that names each step's episode
                joint = SAME_EPISODE
            elif EPISODE_LABEL.search(label):
                joint, is_labelled = NEW_EPISODE, span == 1
            elif joint == NEW_LINE and re.search(r"\d", label):
                is_labelled = True
            if last_label := label:
                skipped.append(Skipped(number, label, "a label"))
            before = span * (1 if index else entry.times[0])
            found += _repeated(number, rest, joint, is_labelled, before)
    return found


def _label(text: str) -> tuple[str, str, int]:
    """A line's label, what follows it, and how many episodes the label stands for."""
    mark = _LIST_MARK.match(text)
    start = mark.end() if mark else 0
    if _TIMES_BEFORE.match(text, start):
        return text[:start].strip(), text[start:], 1
    if label := EPISODE_LABEL.match(text, start):
        return text[: label.end()], text[label.end() :].lstrip(" \t,;|"), span_of(label)
    label = _STEP_LABEL.match(text, start) or _DASHED_LABEL.match(text, start) or LABEL.match(text, start)
    if label and (rest := text[label.end() :].strip()) and _is_label(label[0], rest):
        return label[0], rest, 1
    return text[:start].strip(), text[start:], 1


def _is_label(label: str, rest: str) -> bool:
    """In `A: 0, B: 1` the colon parts items, and in `state: A, reward: 0` it follows a key."""
    if _STEP_LABEL.fullmatch(label):
        return True
    if len(re.findall(r"(?<!\S)[-+]?[\d.]+(?![^\s:=])", label)) > 1:
        return False  # steps parted by spaces
    if re.match(r"[-+]? ?[.\d]", rest):
        return bool(re.match(rf"(?i)\**(?:#|{OTHER_WORDS})? ?\d+\W*$", label)) and bool(re.search(r"[\s,;→]", rest))
    return not (role_of(label) in (STATE, ACTION) and re.search("[:=]", rest))


def _is_wrapped(before: Entry, text: str) -> bool:
    ends = before.line.text
    return ends.endswith(ARROW) or text.startswith(ARROW) or (before.is_labelled and ends.endswith(","))


def _repeated(number: int, text: str, joint: str, is_labelled: bool, before: int) -> list[Entry]:
    """An entry, cut after each repeat count."""
    if count := _TIMES_BEFORE.match(text):
        text, before = text[count.end() :], before * count_in(count[0])
    entries, start = [], 0
    for count in TIMES_AFTER.finditer(text):
        if count[0].startswith((" x", " X")) and not re.search(r"[;\t→)]|(?<!\d),|,(?!\d)", text[:200]):
            continue  # where only spaces part the items, x3 may be a name
        line = Line(number, text[start : count.start()].strip())
        entries.append(Entry(line, joint, is_labelled, (before, count_in(count[0]))))
        joint, before, start = NEW_EPISODE, 1, count.end()
    rest = text[start:].strip()
    if rest.endswith("."):
        rest = re.sub(r"(?<=[\w)\]])\.$", "", rest)
    if rest.endswith(")") and (aside := _ASIDE.search(rest)):
        cause = f"{shown(aside[0])} is ambiguous: a note, a repeat count or a terminal name? Put # before a note."
        raise ReadingError(cause, number, aside[0], "B, 1, End (x6)  # a note")
    if not entries or rest.strip(" \t,;|."):
        entries.append(Entry(Line(number, rest), joint, is_labelled, (before, 1)))
    return entries


def count_in(text: str) -> int:
    words = re.findall(r"\d+|[a-z]+", text.lower().replace("once", "1").replace("twice", "2"))
    return next(_SPELT.get(word) or int(word) for word in words if word in _SPELT or word.isdigit())


def span_of(label: re.Match[str]) -> int:
    return int(label["last"]) - int(label["first"]) + 1 if label["last"] else 1
