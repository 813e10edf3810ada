"""Taking labels and repeat counts off the lines of episodes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rlcore.reading.items import ARROW, NESTED
from rlcore.reading.lines import Line
from rlcore.reading.report import Skipped
from rlcore.reading.tables import ACTION, STATE, role_of

# How some data follow what came before: on a new line, as a new episode, or as more of the same one.
NEW_LINE, NEW_EPISODE, SAME_EPISODE = "\n", NESTED, "+"

EPISODE_WORDS = r"(?:[eé]pis[oó]d(?:e|io)s?|эпизод|ep\.?|trials?|trajector(?:y|ies)|rollouts?)"
OTHER_WORDS = r"(?:run|game|sequence|sample|path|walk|day|τ)"
COUNT = r" ?[#_]?(?P<first>\d{1,9})(?: ?(?:-|to) ?(?P<last>\d{1,9}))?"
_TIMES = r"(?:[x×*] ?\d{1,9}|\d{1,9} ?(?:[x×]|times|episodes))"
_LIST_MARK = re.compile(r"(?:\(?(?:\d+|[a-z]|[ivx]+)\)|(?:\d+|[a-z]|[ivx]+)\.(?=\s)|\[\d+\]|[•◦▪·]|[*-](?=\s))\s*")
EPISODE_LABEL = re.compile(
    rf"\**{EPISODE_WORDS}{COUNT}(?![\w'/]|\.\d)(?: ?\([^()]*\)(?=\**:))?\**(?: ?[:.)=]\**| - )?", re.IGNORECASE
)
_STEP_LABEL = re.compile(r"(?:step|time|t) ?=? ?(\d{1,9}) ?:", re.IGNORECASE)
LABEL = re.compile(r"""(?P<name>[^\s,;:=→"'(\[{][^,;\t:=→\[]{0,40})(?::\**(?!\d\d\b|\w+[\[:])|(?<! )=|=(?= ))""")
_NEXT_LABEL = re.compile(rf"(?<=[\s,;])(?={EPISODE_WORDS} ?#?\d+ ?:)", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"\(?(\d{1,9}) ?(?:×|\* |x(?=[ :)])|times\b|episodes of\b)\)?:?")
TIMES_AFTER = re.compile(
    rf"[(\[](?:repeated )?{_TIMES}[)\]]|(?:×|(?<=[)\]]) ?\*) ?\d{{1,9}}\b"
    r"|(?<=[\d)\]]) (?:x ?\d{1,9}|\d{1,9} ?(?:x|times))(?=$|;|\.$)"
)


@dataclass(frozen=True)
class Entry:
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
            if step := _STEP_LABEL.fullmatch(label):
                goes_on = last_step is not None and int(step[1]) > last_step and joint != NEW_EPISODE
                joint, is_labelled, last_step = SAME_EPISODE if goes_on else NEW_EPISODE, True, int(step[1])
            elif label == last_label and label[-1:].isdigit():  # a column that names each step's episode
                joint = SAME_EPISODE
            elif EPISODE_LABEL.search(label) or (joint == NEW_LINE and re.search(r"\d", label)):
                joint, is_labelled = NEW_EPISODE if EPISODE_LABEL.search(label) else joint, span == 1
            elif not label and found and joint != NEW_EPISODE and _is_wrapped(found[-1], rest):
                joint = SAME_EPISODE
            if last_label := label:
                skipped.append(Skipped(number, label, "a label"))
            before = span * (1 if index else entry.times[0])
            found += _repeated(Entry(Line(number, rest), joint, is_labelled, (before, 1)))
    return found


def _label(text: str) -> tuple[str, str, int]:
    """A line's label, what follows it, and how many episodes the label stands for."""
    mark = _LIST_MARK.match(text)
    start = mark.end() if mark and not re.match(r"[-*] \d", text) else 0
    if _TIMES_BEFORE.match(text, start):
        return text[:start].strip(), text[start:], 1
    if label := EPISODE_LABEL.match(text, start):
        return text[: label.end()], text[label.end() :].lstrip(" \t,;|"), span_of(label)
    label = _STEP_LABEL.match(text, start) or LABEL.match(text, start)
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


def _repeated(entry: Entry) -> Iterator[Entry]:
    """The entry cut after each repeat count."""
    (number, text), before = entry.line, entry.times[0]
    if count := _TIMES_BEFORE.match(text):
        text, before = text[count.end() :], before * int(count[1])
    # Where only spaces part the items, x3 may be a name.
    counts = [count for count in TIMES_AFTER.finditer(text) if not count[0].startswith(" x") or _is_parted(text)]
    start = 0
    for count in [*counts, None]:
        part = text[start : count.start() if count else None].strip()
        if start == 0 or part.strip(" \t,;|."):
            part = re.sub(r"(?<=[\w)\]])\.$", "", part)
            yield replace(entry, line=Line(number, part), times=(before, count_in(count[0]) if count else 1))
        entry, before, start = replace(entry, joint=NEW_EPISODE), 1, count.end() if count else 0


def _is_parted(text: str) -> bool:
    return any(sign in text[:200] for sign in ",;\t→)")


def count_in(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def span_of(label: re.Match[str]) -> int:
    return int(label["last"]) - int(label["first"]) + 1 if label["last"] else 1
