"""Which lines of a text of episodes hold data, and which are its header, headings and titles."""

import re
from itertools import pairwise

from rlcore.reading.labels import (
    COUNT,
    EPISODE_LABEL,
    EPISODE_WORDS,
    LABEL,
    NEW_EPISODE,
    NEW_LINE,
    OTHER_WORDS,
    SAME_EPISODE,
    TIMES_AFTER,
    Entry,
    count_in,
    span_of,
)
from rlcore.reading.lines import Line
from rlcore.reading.report import ReadingError, Skipped, shown
from rlcore.reading.tables import REWARD, STATE, Header, role_of
from rlcore.reading.titles import is_title, recurring_words, remark

HEADING = re.compile(
    rf"[-#*=_ ]*(?:(?:{EPISODE_WORDS}|{OTHER_WORDS}(?=.*:)){COUNT}|(?:first|second|third|\w+th|next|last) episode)"
    r"(?: ?\([^()]*\))?[-:.*=_ ,;\t]*",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:^|(?<=[\s,;]))(?:\((?:return|total|G) ?[:=]?|(?:return|total(?: reward)?) ?[:=]|G ?=|^total[,;\t])"
    r" ?[-+]?[\d.]+\)?$",
    re.IGNORECASE,
)


def outline(lines: list[Line], skipped: list[Skipped]) -> tuple[Header | None, list[Entry]]:
    """The header, if there is one, and the data. The lines under a heading such as `Episode 1` are one episode."""
    header, joint, times = None, NEW_LINE, 1
    entries: list[Entry] = []
    recurring = recurring_words(lines)
    for line in _with_headings_marked(lines):
        if total := _TOTAL.search(line.text):
            skipped.append(Skipped(line.number, total[0], "a total"))
            if not (line := Line(line.number, line.text[: total.start()].rstrip(" \t,;→"))).text:
                continue
        if heading := HEADING.fullmatch(line.text):
            if joint == NEW_EPISODE:
                raise ReadingError(f"the episode before {shown(line.text)} is empty.", line.number, line.text)
            count = TIMES_AFTER.search(line.text)
            joint, times, reason = NEW_EPISODE, count_in(count[0]) if count else span_of(heading), "a heading"
        elif header and line.text == header.line.text:
            reason = "a header"
        elif not entries and not header and (named := Header(line)).names_all(STATE, REWARD):
            header, reason = named, ""
            skipped += header.skipped()
        elif len(re.findall(rf"(?i){EPISODE_WORDS} ?\d+:?(?:\s+|$)(?={EPISODE_WORDS}|$)", line.text)) > 1:
            cause = "episodes stand side by side under their headings. Put each below the last."
            raise ReadingError(cause, line.number, line.text)
        elif reason := remark(line):
            joint = NEW_LINE if joint == SAME_EPISODE else joint
        elif not (entries or header or EPISODE_LABEL.match(line.text)) and is_title(line, recurring):
            reason = "a title"
        else:
            entries.append(Entry(line, joint, joint != NEW_LINE, (times, 1)))
            joint, times = NEW_LINE if joint == NEW_LINE else SAME_EPISODE, 1
        if reason:
            skipped.append(Skipped(line.number, line.text.strip(" \t,;"), reason))
    for number, text in (entry.line for entry in entries):
        if re.search(r"(?:\.\.\.|\betc\.?)[])]?$", text.rstrip(" \t,;")):
            raise ReadingError("'...' trails off, so the episode has not ended. Type it to its end.", number, "...")
        if (label := LABEL.match(text)) and role_of(label["name"]) == REWARD and label["name"].strip()[-1] == "s":
            raise ReadingError("the rewards are listed apart from the states. Put each after its state.", number, text)
    return header, entries


def _with_headings_marked(lines: list[Line]) -> list[Line]:
    """`Run 1` alone may be a state and its reward. It is a heading where such lines count 1, 2, 3 between others."""
    counts = [re.fullmatch(rf"(?i){OTHER_WORDS} (\d{{1,9}})", line.text.strip(" \t,;")) for line in lines]
    numbers = [int(count[1]) for count in counts if count]
    is_spread = not any(count and following for count, following in pairwise([*counts, True]))
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)) or not is_spread:
        return lines
    return [Line(line.number, f"{count[0]}:") if count else line for line, count in zip(lines, counts, strict=True)]
