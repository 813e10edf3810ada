"""Telling a title or a remark from data. Whatever is skipped is reported, so a wrong guess is in plain sight."""

import re

from rlcore.reading.lines import Line
from rlcore.reading.literals import OPENING
from rlcore.reading.numbers import read_number
from rlcore.reading.tables import EPISODE, role_of

_NUMBERED_TITLE = re.compile(
    r"\b(?:example|exercise|homework|hw|assignment|problem|question|table|figure|lecture|chapter|section|week|quiz"
    r"|lab|sheet|part|data ?set|data|report)\b",
    re.IGNORECASE,
)
_SETTING = re.compile(
    r"(?:[^\s=,;]{1,20} ?=|(?:gamma|alpha|lambda|discount(?: factor)?|[γαλ]) ?:) ?[-\d./]+", re.IGNORECASE
)


def is_title(line: Line) -> bool:
    """For a line above the data: words, with no number among them that could be a reward."""
    text = line.text.strip(" \t,;")
    if OPENING.match(text) or "→" in text or not re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}", text):
        return False
    parts = [part.split() for part in re.split(r"[,;\t|]", text)]
    numbers = [word for part in parts for word in part if _is_number(word)]
    if len(parts) > 1:
        return not re.search(r"\d", text) and (max(map(len, parts)) > 2 or role_of(" ".join(parts[0])) == EPISODE)
    if not numbers:
        return not re.search(r"\w[-+]\d+$", text) or len(parts[0]) > 2
    if any(number[0] in "+-" for number in numbers):
        return False
    return len(parts[0]) > 3 * len(numbers) + 1 or (len(numbers) == 1 and bool(_NUMBERED_TITLE.search(text)))


def remark(line: Line) -> str:
    """Why a line anywhere in the text is no data, or ""."""
    text = line.text.strip(" \t,;")
    if re.match(r"[^\W\d]", text) and all(_SETTING.fullmatch(part.strip()) for part in re.split(r", |;", text)):
        return "" if re.match(r"[sar]\w{0,2} ?=|state", text, re.IGNORECASE) else "a setting, which is not applied"
    return (
        "a remark"
        if re.search(r"[^\s,;][:?]\**$", text) and re.search(r"[^\W\d]{2}", text) and not _has_step(text)
        else ""
    )


def _is_number(word: str) -> bool:
    return read_number(word.strip("():%")) is not None


def _has_step(text: str) -> bool:
    return any(_is_number(part) for part in re.split(r"[,;\t→]", text.rstrip(":?"))[1:])
