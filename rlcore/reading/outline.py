"""Which lines of a text of episodes hold data, and which are its header, headings and titles."""

import re
from itertools import pairwise

from rlcore.reading.labels import (
    EPISODE_LABEL,
    EPISODE_WORDS,
    HEADING,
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
from rlcore.reading.titles import Titles, remark

_TOTAL = re.compile(
    r"(?:^|(?<=[\s,;]))(?:\((?:return|total|G) ?[:=]?|(?:return|total(?: reward)?) ?[:=]|G ?=)"
    r" ?[-+]?[\d.]+\)?$",
    re.IGNORECASE,
)
_TOTAL_ROW = re.compile(r"total[-+.\d,;\t ]*", re.IGNORECASE)
_SIDE_BY_SIDE = re.compile(rf"{EPISODE_WORDS} ?\d+:?(?:\s+|$)(?={EPISODE_WORDS}|$)", re.IGNORECASE)
_TRAILS_OFF = re.compile(r"(?:\.\.\.|\betc\.?)[])]?[ \t,;]*$")
_PERHAPS_HEADING = re.compile(rf"{OTHER_WORDS} (\d{{1,9}})", re.IGNORECASE)


def outline(lines: list[Line], skipped: list[Skipped]) -> tuple[Header | None, list[Entry]]:
    """The header, if there is one, and the data. The lines under a heading such as `Episode 1` are one episode."""
    header, joint, times = None, NEW_LINE, 1
    entries: list[Entry] = []
    titles = Titles(lines)
    for line in _with_headings_marked(lines, titles):
        if total := _TOTAL.search(line.text) or (header and _TOTAL_ROW.fullmatch(line.text)):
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
        elif len(_SIDE_BY_SIDE.findall(line.text)) > 1:
            cause = "episodes stand side by side under their headings. Put each below the last."
            raise ReadingError(cause, line.number, line.text)
        elif reason := remark(line):
            joint = NEW_LINE if joint == SAME_EPISODE else joint
        elif not (entries or header or EPISODE_LABEL.match(line.text)) and titles.is_one(line):
            reason = "a title"
        else:
            entries.append(Entry(line, joint, joint != NEW_LINE, (times, 1)))
            joint, times = NEW_LINE if joint == NEW_LINE else SAME_EPISODE, 1
        if reason:
            skipped.append(Skipped(line.number, line.text.strip(" \t,;"), reason))
    for number, text in (entry.line for entry in entries):
        if _TRAILS_OFF.search(text):
            raise ReadingError("'...' trails off, so the episode has not ended. Type it to its end.", number, "...")
        if (label := LABEL.match(text)) and role_of(label["name"]) == REWARD and label["name"].strip()[-1] == "s":
            raise ReadingError("the rewards are listed apart from the states. Put each after its state.", number, text)
    return header, entries


def _with_headings_marked(lines: list[Line], titles: Titles) -> list[Line]:
    """`Run 1` alone may be a state and its reward. It is a heading where such lines count 1, 2, 3 between others."""
    counts = [_PERHAPS_HEADING.fullmatch(line.text.strip(" \t,;")) for line in lines]
    numbers = [int(count[1]) for count in counts if count]
    is_spread = not any(count and following for count, following in pairwise([*counts, True]))
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)) or not is_spread or titles.data_look_like_titles:
        return lines
    return [Line(line.number, f"{count[0]}:") if count else line for line, count in zip(lines, counts, strict=True)]
