"""Telling a title or a remark from data. Whatever is skipped is reported, so a wrong guess is in plain sight."""

import re
from collections import Counter
from functools import cached_property

from rlcore.reading.lines import Line
from rlcore.reading.literals import OPENING
from rlcore.reading.numbers import read_number
from rlcore.reading.report import ReadingError, shown
from rlcore.reading.tables import EPISODE, role_of

_TITLE_WORDS = (
    "example|exercise|homework|hw|assignment|problem|question|table|figure|lecture|chapter|section|week|quiz"
    "|lab|sheet|part|data ?set|data|report|page|slide"
)
_NUMBERED_TITLE = re.compile(rf"\b(?:{_TITLE_WORDS})\b[^\d./]*\b\d+(?:\.\d+)?(?![\d/])", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:page|slide) \d+(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)
_ASIDE = re.compile(
    rf"(?:{_TITLE_WORDS}) \d+(?:\.\d+)?|(?:gamma|alpha|lambda|discount(?: factor)?|[γαλ])[,;\t ]+(?:0?[.,]\d+|1)",
    re.IGNORECASE,
)
_GREEK = {"alpha", "beta", "gamma", "delta", "α", "β", "γ", "δ"}
_WORDS_AND_REWARDS = re.compile(r"(?:[^\W\d]{3,} +[-+]?[\d./]+ *)+\w*")
_SETTING = r"(?:[^\W\d][^\s=,;]{0,20} ?=|(?:gamma|alpha|lambda|discount(?: factor)?|[γαλ]) ?:) ?[-\d./]+"
_SETTINGS = re.compile(rf"{_SETTING}(?:[,;] ?{_SETTING})*", re.IGNORECASE)


class Titles:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(_words(" ".join(line.text for line in self.lines)))

    @cached_property
    def data_look_like_titles(self) -> bool:
        """Whether some line is an episode written as `Pub 1` is."""
        texts = (line.text for line in self.lines if _WORDS_AND_REWARDS.fullmatch(line.text))
        return any(not (_NUMBERED_TITLE.search(t) or _is_doubtful(t)) and role_of(t) != EPISODE for t in texts)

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

    def is_page_number(self, line: Line) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line.text)) and self._is_stray(line)

    def check_is_data(self, line: Line) -> None:
        """`gamma 0.9` or `Problem 2` among the episodes would pass as a state and its reward."""
        if _ASIDE.fullmatch(text := line.text.strip(" \t,;")) and self._is_stray(line):
            cause = f"{shown(text)} is ambiguous: a state and its reward, or a setting or a title?"
            advice = "Put # before it, or end the episode with a terminal name."
            raise ReadingError(f"{cause} {advice}", line.number, text, "A, 0, B, 1, End")

    def _is_stray(self, line: Line) -> bool:
        """Whether no sure episode has its first word, or a name like it, or is written as it is."""
        word, sure = _words(line.text)[0], self._sure_words
        is_like_them = not sure.isdisjoint(_GREEK) if word in _GREEK else self.data_look_like_titles
        return bool(sure) and word not in sure and not is_like_them

    @cached_property
    def _sure_words(self) -> set[str]:
        return set(_words(" ".join(line.text for line in self.lines if not _is_doubtful(line.text))))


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


def _is_doubtful(text: str) -> bool:
    return bool(_ASIDE.fullmatch(text.strip(" \t,;")) or _PAGE_NUMBER.fullmatch(text))


def _is_number(word: str) -> bool:
    return read_number(word.strip("():%").rpartition("=")[2]) is not None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.casefold())
