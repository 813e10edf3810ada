"""Telling a title or a remark from data. Whatever is skipped is reported, so a wrong guess is in plain sight."""

import re
from collections import Counter
from functools import cached_property

from rlcore.reading.lines import Line
from rlcore.reading.literals import OPENING
from rlcore.reading.numbers import read_number
from rlcore.reading.tables import EPISODE, role_of

_NUMBERED_TITLE = re.compile(
    r"\b(?:example|exercise|homework|hw|assignment|problem|question|table|figure|lecture|chapter|section|week|quiz"
    r"|lab|sheet|part|data ?set|data|report)\b[^\d./]*\b\d+(?:\.\d+)?(?![\d/])",
    re.IGNORECASE,
)
_WORDS_AND_REWARDS = re.compile(r"(?:[^\W\d]{3,} +[-+]?[\d./]+ *)+\w*")
_SETTING = r"(?:[^\W\d][^\s=,;]{0,20} ?=|(?:gamma|alpha|lambda|discount(?: factor)?|[γαλ]) ?:) ?[-\d./]+"
_SETTINGS = re.compile(rf"{_SETTING}(?:[,;] ?{_SETTING})*", re.IGNORECASE)


class Titles:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W\d]+", " ".join(line.text for line in self.lines).casefold()))

    @cached_property
    def data_look_like_titles(self) -> bool:
        """Whether some line is an episode written as `Pub 1` is."""
        texts = (line.text for line in self.lines if _WORDS_AND_REWARDS.fullmatch(line.text))
        return any(not _NUMBERED_TITLE.search(text) and role_of(text) != EPISODE for text in texts)

    def is_one(self, line: Line) -> bool:
        """For a line above the data: words, with no number among them that could be a reward.

        `Lecture 2` is a title, unless the word recurs, as a state's name would, or the data are written so.
        """
        text = line.text.strip(" \t,;")
        if OPENING.match(text) or "→" in text or not re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}", text):
            return False
        words, *cells = (part.split() for part in re.split(r"[,;\t|]", text))
        if cells:
            is_prose = max(map(len, [words, *cells])) > 2
            return not re.search(r"\d", text) and (is_prose or role_of(" ".join(words)) == EPISODE)
        numbers = [word for word in words if _is_number(word)]
        if len(words) - len(numbers) == 1 and self.word_counts[words[0].casefold()] > 1:
            return False
        if not numbers:
            return not re.search(r"\w[-+]\d+$", text) or len(words) > 2
        if any(number[0] in "+-" for number in numbers):
            return False
        if len(words) > 3 * len(numbers) + 1:
            return True
        if not _NUMBERED_TITLE.search(text) or len(numbers) > 2 or len(self.lines) == 1:
            return False
        is_episode = _WORDS_AND_REWARDS.fullmatch(text) and (len(numbers) > 1 or self.data_look_like_titles)
        return not is_episode


def remark(line: Line) -> str:
    """Why a line anywhere in the text is no data, or ""."""
    text = line.text.strip(" \t,;")
    if (
        ("=" in text or ":" in text)
        and _SETTINGS.fullmatch(text)
        and not re.match(r"[sar]\w{0,2} ?=|state", text, re.IGNORECASE)
    ):
        return "a setting, which is not applied"
    if not text.rstrip("*").endswith((":", "?")) or not re.search(r"[^\W\d]{2}", text):
        return ""
    words = re.split(r"[ ,;\t→]+", text.rstrip("*:?"))
    numbers = sum(map(_is_number, words))
    is_prose = len(words) > 3 * numbers or (numbers == 1 and " ".join(words) == text.rstrip("*:?"))
    return "a remark" if is_prose else ""


def _is_number(word: str) -> bool:
    return read_number(word.strip("():%").rpartition("=")[2]) is not None
