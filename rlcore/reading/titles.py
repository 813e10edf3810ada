"""Telling a title or a remark from data. Whatever is skipped is reported, so a wrong guess is in plain sight."""

import re
from collections import Counter

from rlcore.reading.lines import Line
from rlcore.reading.literals import OPENING
from rlcore.reading.numbers import read_number
from rlcore.reading.tables import EPISODE, role_of

_NUMBERED_TITLE = re.compile(
    r"\b(?:example|exercise|homework|hw|assignment|problem|question|table|figure|lecture|chapter|section|week|quiz"
    r"|lab|sheet|part|data ?set|data|report)\b",
    re.IGNORECASE,
)
_SETTING = r"(?:[^\W\d][^\s=,;]{0,20} ?=|(?:gamma|alpha|lambda|discount(?: factor)?|[γαλ]) ?:) ?[-\d./]+"
_SETTINGS = re.compile(rf"{_SETTING}(?:[,;] ?{_SETTING})*", re.IGNORECASE)


def recurring_words(lines: list[Line]) -> set[str]:
    counts = Counter(re.findall(r"[^\W\d]+", " ".join(line.text for line in lines).casefold()))
    return {word for word, count in counts.items() if count > 1}


def is_title(line: Line, recurring: set[str]) -> bool:
    """For a line above the data: words, with no number among them that could be a reward.

    `Lecture 2` is a title, unless the word recurs, as a state's name would.
    """
    text = line.text.strip(" \t,;")
    if OPENING.match(text) or "→" in text or not re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}", text):
        return False
    parts = [part.split() for part in re.split(r"[,;\t|]", text)]
    numbers = [word for part in parts for word in part if _is_number(word)]
    if len(parts) > 1:
        return not re.search(r"\d", text) and (max(map(len, parts)) > 2 or role_of(" ".join(parts[0])) == EPISODE)
    if len(parts[0]) - len(numbers) == 1 and parts[0][0].casefold() in recurring:
        return False
    if not numbers:
        return not re.search(r"\w[-+]\d+$", text) or len(parts[0]) > 2
    if any(number[0] in "+-" for number in numbers):
        return False
    return len(parts[0]) > 3 * len(numbers) + 1 or (len(numbers) == 1 and bool(_NUMBERED_TITLE.search(text)))


def remark(line: Line) -> str:
    """Why a line anywhere in the text is no data, or ""."""
    text = line.text.strip(" \t,;")
    if _SETTINGS.fullmatch(text) and not re.match(r"[sar]\w{0,2} ?=|state", text, re.IGNORECASE):
        return "a setting, which is not applied"
    if not text.rstrip("*").endswith((":", "?")) or not re.search(r"[^\W\d]{2}", text):
        return ""
    words = re.split(r"[ ,;\t→]+", text.rstrip("*:?"))
    numbers = sum(map(_is_number, words))
    is_prose = len(words) > 3 * numbers or (numbers == 1 and " ".join(words) == text.rstrip("*:?"))
    return "a remark" if is_prose else ""


def _is_number(word: str) -> bool:
    return read_number(word.strip("():%").rpartition("=")[2]) is not None
