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
from rlcore.reading.tables import EPISODE, REWARD, STATE, Header, role_of
from rlcore.reading.titles import Titles, remark

TOTAL = r"(?:grand |sub)?(?:total|sum)(?: rewards?| returns?)?"
_TOTAL = re.compile(
    r"(?:^|(?<=[\s,;]))(?:\((?:return|total|G) ?[:=]?|(?:return|total(?: reward)?) ?[:=]|G ?=)"
    r" ?[-+]?[\d.]+\)?$",
    re.IGNORECASE,
)
_TOTAL_ROW = re.compile(rf"(?:\d+ )?{TOTAL}(?:[-+.:\d,;\t ]|nan)*", re.IGNORECASE)
_SIDE_BY_SIDE = re.compile(rf"{EPISODE_WORDS} ?\d+:?(?:\s+|$)(?={EPISODE_WORDS}|$)", re.IGNORECASE)
_TRAILS_OFF = re.compile(r"(?:\.\.\.|\betc\.?)[])]?[ \t,;]*$")


def outline(lines: list[Line], skipped: list[Skipped]) -> tuple[Header | None, list[Entry]]:
    """The header, if there is one, and the data. The lines under a heading such as `Episode 1` are one episode."""
    header, joint, times = None, NEW_LINE, 1
    entries: list[Entry] = []
    titles = Titles(lines)
    for line in lines:
        if header and _TOTAL_ROW.fullmatch(line.bare):
            skipped.append(Skipped(line.number, line.bare, "a total"))
            continue
        if total := _TOTAL.search(line.text):
            skipped.append(Skipped(line.number, total[0], "a total"))
            if not (line := Line(line.number, line.text[: total.start()].rstrip(" \t,;→"))).text:
                continue
        if heading := HEADING.fullmatch(line.text):
            if joint == NEW_EPISODE:
                raise ReadingError(f"the episode before {shown(line.text)} is empty.", line.number, line.text)
            count = TIMES_AFTER.search(line.text)
            joint, times, reason = NEW_EPISODE, count_in(count[0]) if count else span_of(heading), "a heading"
        elif header and line.text.split() == header.spelling:
            reason = "a header"
        elif not entries and not header and (named := Header(line)).names_all(STATE, REWARD):
            header, reason = named, ""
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
            titles.check_is_data(line, is_first=not (entries or header or EPISODE_LABEL.match(line.text)))
            entries.append(Entry(line, joint, joint != NEW_LINE, (times, 1)))
            joint, times = NEW_LINE if joint == NEW_LINE else SAME_EPISODE, 1
        if reason in ("a header", "a remark") and header and EPISODE in header.roles:
            joint = NEW_EPISODE  # below it, the same number may be someone else's episode
        if reason:
            skipped.append(Skipped(line.number, line.bare, reason))
    for number, text, _ in (entry.line for entry in entries):
        if _TRAILS_OFF.search(text):
            raise ReadingError("'...' trails off, so the episode has not ended. Type it to its end.", number, "...")
        if (label := LABEL.match(text)) and role_of(label["name"]) == REWARD and label["name"].strip()[-1] == "s":
            raise ReadingError("the rewards are listed apart from the states. Put each after its state.", number, text)
    return header, entries
