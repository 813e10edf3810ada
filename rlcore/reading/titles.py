"""Telling a title or a remark from data. A line that could be either is refused."""

import re
from collections import Counter
from functools import cached_property

from rlcore.reading.labels import OTHER_WORDS
from rlcore.reading.lines import Line
from rlcore.reading.literals import OPENING
from rlcore.reading.report import ReadingError, shown

_NEVER_STATES = "example|exercise|homework|hw|assignment|problem|question|figure|chapter|section"
_TITLE_WORDS = f"{_NEVER_STATES}|table|lecture|week|quiz|lab|sheet|part|data ?set|data|report|page|slide"
NUMBERED_TITLE = re.compile(rf"[^\d,;\t→]*\b(?:{_TITLE_WORDS}) #?\d[\d.]*(?: \(.*\)|[^\d,;\t→]*)", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"[^\W\d]{3}[^\d,;:\t→]* \d[\d.]*[^\d,;:\t→]*")
_BARE_LABEL = re.compile(rf"{OTHER_WORDS} \d+(?: [^\W\d]\w*[,;\t].*)?", re.IGNORECASE)
_SPACED_EPISODE = re.compile(r"(?:[^\W\d]{3,} +(?:[^\W\d]+ +)?[-+]?[\d./]+(?: +|$))+\w*")
_PAGE_NUMBER = re.compile(r"(?:page|slide) \d+(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]|\b[Ol]\b(?!')")  # a lone O or l is a mistyped digit
_DATE = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b(?: \d\d?:[\d:]+)?")

_PARAMETER = r"(?:gamma|alpha|lambda|lam|epsilon|discount(?:[ _]factor)?|[γαλε])"
_SETTING = rf"(?:{_PARAMETER} ?[=:]|(?:n|n_\w+|seed|V\(\w+\)) ?=) ?[-\d./]+"
_SETTINGS = re.compile(rf"{_SETTING}(?:[,;] ?{_SETTING})*", re.IGNORECASE)
_LOOSE_SETTING = re.compile(rf"{_PARAMETER}[,;\t ]+(?:0?[.,]\d+|1)", re.IGNORECASE)
_GREEK = {"alpha", "beta", "gamma", "delta", "α", "β", "γ", "δ"}


class Titles:
    def __init__(self, lines: list[Line]) -> None:
        self.texts = [line.bare for line in lines]

    def is_one(self, line: Line) -> bool:
        """For a line above the data: words alone, or prose, with a word that no other line has."""
        text = _DATE.sub("", line.bare)
        if OPENING.match(text) or "→" in text or not re.search(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}|^df$", text):
            return False
        first, *cells = re.split(r"[,;\t|]", text)
        if not Counter(_words(first)).items() & self._word_counts.items():
            return False
        if not _DIGIT.search(text):
            return not cells or any(len(cell.split()) > 2 for cell in [first, *cells]) or first.lower() == "episode"
        words = text.split()
        if cells or _DIGIT.search(words[-1]) or re.search(r"(?<!\w)[-+]\d", text):
            return False
        return len(words) > 3 * sum(bool(_DIGIT.search(word)) for word in words) + 1 or bool(
            NUMBERED_TITLE.fullmatch(text) and re.search(r"\d(?::| -) \S+ \S", text)
        )

    def is_page_number(self, line: Line) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line.text)) and self.is_stray(line)

    def check_is_data(self, line: Line, is_first: bool) -> None:
        """`gamma 0.9` or `Problem 2` would pass as a state and its reward."""
        if (_is_doubtful(line.bare) or (is_first and _ONE_NUMBER.fullmatch(line.bare))) and self.is_stray(line):
            raise ReadingError(
                f"{shown(line.bare)} is ambiguous: it may be an episode, a setting or a title. If it is no episode, "
                "put # before it, or write a heading as Episode 1. If it is one, write it with commas and an end.",
                line.number,
                line.bare,
                "A, 0, B, 1, End",
            )

    def is_stray(self, line: Line) -> bool:
        """Whether no sure line has its first word, or a name like it, or is written as it is."""
        word, sure = _words(line.text)[0], self._sure_words
        if word in _GREEK:
            return bool(sure) and sure.isdisjoint({word, *_GREEK})
        is_like_others = len(self._spaced_words) > (word in self._spaced_words) or (not sure and "," not in line.bare)
        return word not in sure and (not is_like_others or bool(re.fullmatch(_NEVER_STATES, word)))

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(_words(" ".join(self.texts)))

    @cached_property
    def _sure_words(self) -> set[str]:
        data = (text for text in self.texts if _DIGIT.search(text))
        return set(_words(" ".join(text for text in data if not (_is_doubtful(text) or _ONE_NUMBER.fullmatch(text)))))

    @cached_property
    def _spaced_words(self) -> set[str]:
        """The first words of episodes that are written as `Pub 1` is."""
        spaced = (text for text in self.texts if _SPACED_EPISODE.fullmatch(text) and not _is_doubtful(text))
        return {_words(text)[0] for text in spaced} - {"episode"}


def remark(line: Line) -> str:
    """Why a line anywhere in the text is no data, or ""."""
    if _SETTINGS.fullmatch(line.bare):
        return "a setting, which is not applied"
    if re.fullmatch(r"\[?\d+ rows [x×] \d+ columns\]?|(?:<\w+>\s*){2,}", line.bare):  # as pandas and R print them
        return "a note on the table"
    text = line.bare.rstrip("*")
    if not text.endswith((":", "?")) or not re.search(r"[^\W\d]{2}", text):
        return ""
    words = re.split(r"[ ,;\t→]+", text[:-1])
    numbers = sum(bool(re.fullmatch(r"[-+(]*\.?\d\S*", word)) for word in words)
    return "a remark" if len(words) > 3 * numbers or (numbers == 1 and " ".join(words) + ":" == text) else ""


def _is_doubtful(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (NUMBERED_TITLE, _LOOSE_SETTING, _PAGE_NUMBER, _BARE_LABEL))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.casefold())
