"""Which lines of a text of episodes hold data, and which are its header, headings and titles."""

import re

from rlcore.reading.labels import (
    EPISODE_LABEL,
    EPISODE_WORDS,
    HEADING,
    LABEL,
    NEW_EPISODE,
    NEW_LINE,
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
_COUNTER = re.compile(r"([^\W\d]{3,20}) (\d{1,9})(?=[\t,;]*$| [^\W\d]\w*[,;\t])")


def outline(lines: list[Line], skipped: list[Skipped]) -> tuple[Header | None, list[Entry]]:
    """The header, if there is one, and the data. The lines under a heading such as `Episode 1` are one episode."""
    header, joint, times = None, NEW_LINE, 1
    entries: list[Entry] = []
    titles = Titles(lines := _with_counters_marked(lines))
    for line in lines:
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
        elif titles.is_page_number(line):
            reason = "a page number"
        elif not (entries or header or EPISODE_LABEL.match(line.text)) and titles.is_one(line):
            reason = "a title"
        else:
            titles.check_is_data(line)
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


def _with_counters_marked(lines: list[Line]) -> list[Line]:
    """`Day 1` may be a state and its reward. It gains a colon if it counts 1, 2, 3 and is unlike the data."""
    counters = {at: counter for at, line in enumerate(lines) if (counter := _COUNTER.match(line.text))}
    word = next(reversed(counters.values()))[1] if counters else ""  # the first may be a title's
    counters = {at: counter for at, counter in counters.items() if counter[1] == word}
    if len(counters) < 2 or [int(counter[2]) for counter in counters.values()] != list(range(1, len(counters) + 1)):
        return lines
    alone = {at for at, counter in counters.items() if not lines[at].text[counter.end() :].strip("\t,;")}
    data = [line for at, line in enumerate(lines) if at not in alone]
    if any(at + 1 in alone or at + 1 == len(lines) for at in alone) or Titles(data).data_look_like_titles:
        return lines
    return [
        Line(number, text.replace(counters[at][0], f"{counters[at][0]}:", 1)) if at in counters else Line(number, text)
        for at, (number, text) in enumerate(lines)
    ]
