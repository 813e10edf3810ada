"""A line as items, each a name or a number, with what parted it from the item before."""

import re
import unicodedata
from functools import lru_cache

from rlcore import checks
from rlcore.reading.lines import WIDE, Line
from rlcore.reading.numbers import read_number
from rlcore.reading.report import ReadingError, shown

ARROW = "→"
BRACKETS, NESTED = ")(", "))(("  # the gaps between two groups in brackets, and between two lists of such groups
SEPARATORS = ";|,:→\t"  # where several stand together, the first of these counts

_WHOLE = r"(?:-?\d+|True|False)"
_COORDINATES = re.compile(rf"(?<![\w)])\( ?{_WHOLE}(?: ?, ?{_WHOLE})+ ?\)")
_QUOTED = r""""(?:[^"]|"")*"|'[^']*'"""
_ONE_ITEM = re.compile(rf"(?<![^\s,;|:→(\[{{])(?:{_QUOTED})(?![^\s,;|:→)\]}}])")
_DECIMAL_COMMA = re.compile(r"(?<=[\s;|:→])(?<!\d:)[-+]?\d*,\d+(?![\d,./])")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_EMPTY_CELL = re.compile(r"[,;] ?[,;]|^\t\t+$")
_LONGEST_NAME = 200
_DEBIT = re.compile(r"(?<=[,;\t])\([1-9][\d.]*\)")


class Item:
    """`value` is None unless the text is a number, and `key` is what two spellings of one name share."""

    __slots__ = ("gap", "is_number", "key", "line", "text", "value")

    def __init__(self, text: str, line: int, gap: str = "") -> None:
        self.text, self.line, self.gap = text, line, gap
        self.value, self.key = _value_and_key(text[:500])
        self.is_number = self.value is not None and not text.isalpha()  # NaN and Inf are words, so may be names

    def reworded(self, text: str) -> "Item":
        return Item(text, self.line, self.gap)

    def refusal(self, cause: str, example: str = "") -> ReadingError:
        """`cause` has {} where the item belongs."""
        return ReadingError(cause.replace("{}", shown(self.text), 1), self.line, self.text, example)

    def check_name(self) -> None:
        has_substance = any(sign.isalnum() or sign in "<>^" or not sign.isascii() for sign in self.text)
        if not has_substance or re.search(r'\w ?=|^"|"$|^[-+/\\&.~] |^#(?:N/A|[A-Z/0]+[!?])', self.text):
            raise self.refusal("{} stands where a name belongs.")
        if re.search(r"[\0-\x1f\ufffd]", self.text):
            raise self.refusal("{} holds a character that cannot be shown. Retype it, or save the file as UTF-8.")
        if len(self.text) > _LONGEST_NAME:
            raise self.refusal(f"{{}} is too long for a name. The limit is {_LONGEST_NAME} characters.")

    def as_reward(self, after: "Item") -> float:
        if not self.text:
            raise after.refusal("the reward after {} is missing. Write 0 if there is none.")
        if (value := self.value) is None:
            after.check_name()
            cause = f"the reward after {shown(after.text)} is {shown(self.text)}, which is not a number."
            advice = " If they are one name, put commas between the items." if self.gap == " " else ""
            raise ReadingError(cause + advice, self.line, self.text)
        if not abs(value) <= checks.MAX_MAGNITUDE:
            raise self.refusal(f"the reward {{}} is not finite, or is past ±{checks.MAX_MAGNITUDE:g}.")
        if _THOUSANDS.fullmatch(self.text) and self.gap != ";":
            raise self.refusal("{} is ambiguous: a decimal comma or thousands? Write it without the comma.")
        return value


@lru_cache(maxsize=4096)
def _value_and_key(text: str) -> tuple[float | None, str]:
    name = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    name = re.sub(r"^([*`]+)(.+?)\1$", r"\2", name.removesuffix("."))  # Markdown's emphasis
    name = re.sub(r"^(-?\d+)\.0+$", r"\1", name)  # pandas writes 4 as 4.0 in a column that has gaps
    return read_number(text), re.sub(r"_\{(\w+)\}", r"_\1", name).replace(", ", ",")


def check_decimal_marks(column: list[Item]) -> None:
    """In a column that has decimal commas, the point in `1.200` may mark thousands."""
    grouped = next((item for item in column if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", item.text)), None)
    if grouped and any("," in item.text for item in column):
        raise grouped.refusal("{} is ambiguous beside decimal commas: is its point a mark for thousands?")


def has_decimal_commas(text: str) -> bool:
    """Whether every comma is inside a number that something else parts from the item before it."""
    text = _COORDINATES.sub("x", _ONE_ITEM.sub("x", text)).strip(" \t,;")
    text = re.sub(r"(?<=\w)(?=[-+]\d)", " ", text) if ARROW in text else text  # as in A+0,5 → B-1
    return "," in text and "," not in _DECIMAL_COMMA.sub("", text)


def cells(line: Line, decimal_commas: bool | None = None) -> list[Item]:
    """The line cut at separators and brackets, but not at spaces. Quoted text and coordinates stay whole."""
    text = line.text.strip()
    if debit := _DEBIT.search(text):
        cause = f"{shown(debit[0])} is ambiguous, as a spreadsheet may show a negative number so. Write its sign."
        raise ReadingError(cause, line.number, debit[0])
    decimal_commas = has_decimal_commas(text) if decimal_commas is None else decimal_commas
    # With nothing beside them, (1, 0), (2, 1) are steps and not coordinates.
    has_coordinates = "(" in text and (ARROW in text or re.search(r"\w", _COORDINATES.sub("", text)) is not None)
    found: list[Item] = []
    gap, depth = "", 0
    for token in _tokens(decimal_commas, has_coordinates).finditer(text):
        if token["gap"]:
            gap += token["gap"]
            depth += (token["gap"] in "([{") - (token["gap"] in ")]}")
            if depth < 0:
                break
            continue
        if found and _EMPTY_CELL.search(gap):
            raise ReadingError(f"item {len(found) + 1} is empty, after {shown(found[-1].text)}.", line.number)
        found.append(Item(_unquoted(token), line.number, _kind(gap) if found else ""))
        gap = ""
    if depth:
        raise ReadingError(f"the brackets in {shown(text)} do not match.", line.number, text)
    return found


def words(cell: Item) -> list[Item]:
    """A cell cut at its spaces."""
    if cell.value is not None or _COORDINATES.fullmatch(cell.text):
        return [cell]
    parts = re.split(r"( +)", cell.text)
    return [Item(text, cell.line, gap) for text, gap in zip(parts[::2], [cell.gap, *parts[1::2]], strict=True)]


@lru_cache
def _tokens(decimal_commas: bool, has_coordinates: bool) -> re.Pattern[str]:
    signs = r"\t;|:→()\[\]{}" + ("" if decimal_commas else ",")
    word = rf"(?:[^ {signs}]|(?<=\d):(?=\d\d))(?:[^ {signs}]|(?<=\d):(?=\d\d\b)|\([^()]*\)|\[[^][]*\]|\{{[^{{}}]*\}})*"
    coordinates = _COORDINATES.pattern if has_coordinates else "(?!)"
    markup = r"(?<![^\s,;→])(?:\[[^][,]*\]\([^()]*\)|:\w+(?:\[[^][]*\]|:))"  # [a](b), :red[a] and :a: are only names
    aside = r"(?<!\d) \([^\W\d][^(),;=→]*(?<!\d)\)(?! [-+.\d])"  # as in Home (late)
    lone_arrow = r"(?:(?<=[,\t])|(?<=, ))→(?=[,\t])"  # an action
    return re.compile(
        rf"(?P<quoted>{_ONE_ITEM.pattern})|{coordinates}|{lone_arrow}|{markup}|{word}(?: {word}|{aside})*"
        rf"|(?P<gap>{WIDE}|, (?! )|.)"
    )


def _unquoted(token: re.Match[str]) -> str:
    text = token[0][1:-1].replace('""', '"').strip() if token["quoted"] else token[0]
    return text.replace(" ", "") if _COORDINATES.fullmatch(text) else text


@lru_cache
def _kind(gap: str) -> str:
    closed, opened = (sum(map(gap.count, signs)) for signs in (")]}", "([{"))
    if closed and opened and not set(gap) & set(";|"):
        return NESTED if closed > 1 else BRACKETS
    if ARROW in gap:
        return ARROW
    return next((sign for sign in [*SEPARATORS, WIDE] if sign in gap), " ")
