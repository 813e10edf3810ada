"""Reading typed episodes: one a line, as state, reward, state, reward."""

import math
import re
import reprlib
import unicodedata

from rlcore import checks
from rlcore.reading.log import EpisodeLog as EpisodeLog
from rlcore.reading.numbers import read_number
from rlcore.worlds.episode import Episode

MAX_CHARACTERS = 100_000
MAX_TYPED_STATES = 100

_PLAIN = str.maketrans("，、；“”", ',,;""', "\ufeff\u200b\u2060")
_LIST_MARK = re.compile(r"^(?:(?:episode|ep\.?) ?#?\d+ ?[:.)] ?|\d+[:.)] (?![-+.\d])|[•*-] (?!\d))", re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*")
_ARROW = re.compile(r"(?:[,;] ?)?(?:-{1,3}>|[–—−=]>|[→⟶⇒➔➜])")
_REWARD_ON_ARROW = re.compile(r"[^\s,;>→] ?-[\d.]{1,20}-{1,2}>")
# Stands for a comma that may be a decimal one, having a digit right after it. The text holds none by then.
_TIGHT_COMMA = "，"
_SEPARATORS = f",;\t→{_TIGHT_COMMA}"
# Separators count only outside double quotes, which spreadsheets put round some cells.
_CELL = re.compile(rf' ?(?:"([^"]*)" ?|([^{_SEPARATORS}]*))([{_SEPARATORS}]|$)')
_WHOLE_PART, _DECIMAL_PART = re.compile(r"[-+−–]?\d+"), re.compile(r"\d+(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2},\d{3}")


class _LineError(ValueError):
    """What is wrong with a line, to be prefixed with its number."""


def parse_episodes(text: str) -> EpisodeLog:
    """A last name with no reward after it is a terminal state. Names match in any letter case."""
    if len(checks.instance("text", text, str, "a string")) > MAX_CHARACTERS:
        raise ValueError(f"The text is too long: {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    states: dict[str, tuple[int, str, int]] = {}  # index, spelling, first line
    terminals: dict[str, tuple[str, int]] = {}
    episodes, numbered = [], None
    for number, raw in enumerate(unicodedata.normalize("NFC", text).translate(_PLAIN).splitlines(), 1):
        try:
            if not (line := _tidy(raw)) or _CODE_FENCE.fullmatch(line):
                continue
            if numbered is None:
                numbered = read_number(re.split(f"[ {_SEPARATORS}]", line)[0].strip('"')) is not None
            names, rewards = _read_line(line, numbered)
        except _LineError as error:
            raise ValueError(f"On line {number}: {error}") from None
        if len(names) > len(rewards):
            terminals.setdefault(names[-1].casefold(), (names.pop(), number))
        indices = [states.setdefault(name.casefold(), (len(states), name, number))[0] for name in names]
        if len(states) > MAX_TYPED_STATES:
            raise ValueError(f"On line {number}: too many states. The limit is {MAX_TYPED_STATES} states.")
        episodes.append(Episode(indices, rewards))
    if not episodes:
        raise ValueError("The text is empty. Type one episode a line, as state, reward, state, reward: A, 0, B, 1")
    for key, (name, number) in terminals.items():
        if key in states:
            raise ValueError(
                f"On line {number}: {_shown(name)} has no reward after it, so it is a terminal state, but on "
                f"line {states[key][2]} it is an ordinary state. Add the missing reward, or rename the end."
            )
    return EpisodeLog(episodes, [name for _, name, _ in states.values()])


def _shown(token: str) -> str:
    return reprlib.repr(token)


def _tidy(line: str) -> str:
    """One kind of space and of arrow, and no list mark or empty cells at the ends."""
    line = _LIST_MARK.sub("", re.sub(r"[^\S\t]+", " ", line).strip())
    if _REWARD_ON_ARROW.search(line):
        raise _LineError("a reward inside an arrow is ambiguous, as its dash may be a minus. Write A -> 1 -> B.")
    # A tab beside another separator only pads it.
    parts = re.split(f"([,;→{_TIGHT_COMMA}])", re.sub(r",(?=\d)", _TIGHT_COMMA, _ARROW.sub("→", line)))
    return "".join(part.strip() for part in parts).strip(f" {_SEPARATORS}")


def _read_line(line: str, numbered: bool) -> tuple[list[str], list[float]]:
    """Spaces may separate items or be part of a name. Exactly one of the two readings must make sense."""
    readings, errors = [], []
    for spaces_separate in (False, True) if " " in line else (False,):
        try:
            readings.append(_alternate(_items(line, spaces_separate, numbered), numbered))
        except _LineError as error:
            errors.append(error)
    if not readings:
        raise errors[-1]
    if readings[0] != readings[-1]:
        raise _LineError("it is ambiguous whether spaces separate items or belong to a name. Use commas throughout.")
    return readings[0]


def _items(line: str, spaces_separate: bool, numbered: bool) -> list[str]:
    cells: list[tuple[str, str]] = []  # an item and the separator after it
    for quoted, bare, separator in _CELL.findall(line):
        words = (
            bare.split() if spaces_separate and bare.strip() else [(quoted.replace(_TIGHT_COMMA, ",") or bare).strip()]
        )
        cells += [*((word, " ") for word in words[:-1]), (words[-1], separator)]
        if not separator:
            break
    items: list[str] = []
    before, index, commas = ",", 0, (",", _TIGHT_COMMA)
    while index < len(cells):
        item, after = cells[index]
        # A comma inside a reward is a decimal comma if something else separates the reward from its state.
        is_reward, following = len(items) % 2 == 1, cells[index + 1][0] if after == _TIGHT_COMMA else ""
        if is_reward and before not in commas and _WHOLE_PART.fullmatch(item) and _DECIMAL_PART.fullmatch(following):
            item, after, index = f"{item},{following}", cells[index + 1][1], index + 1
            if after in commas or (before == " " and numbered):
                raise _LineError(f"{_shown(item)} is ambiguous: one number or two items? Use a decimal point.")
        if is_reward and before != ";" and _THOUSANDS.fullmatch(item):
            raise _LineError(f"{_shown(item)} is ambiguous: a decimal comma or thousands? Write it without the comma.")
        items.append(item)
        before, index = after, index + 1
    return items


def _alternate(items: list[str], numbered: bool) -> tuple[list[str], list[float]]:
    rewards = []
    for index, item in enumerate(items):
        value = read_number(item)
        if not item:
            raise _LineError(f"item {index + 1} is empty, where a {'reward' if index % 2 else 'state'} belongs.")
        if index % 2 == 0:
            *words, _ = item.split(" ")
            if not item.strip("+-−/") or any(read_number(word) is not None for word in words):
                raise _LineError(f"{_shown(item)} stands where a state's name belongs.")
            if value is not None and math.isfinite(value) and not numbered:
                raise _LineError(
                    f"the number {_shown(item)} stands where a state's name belongs, which is ambiguous. "
                    "Is a state missing? If it is part of a decimal, use a point, or semicolons between items."
                )
        elif value is None:
            raise _LineError(f"the reward after {_shown(items[index - 1])} is {_shown(item)}, which is not a number.")
        elif not abs(value) <= checks.MAX_MAGNITUDE:
            raise _LineError(f"the reward {_shown(item)} is not finite, or is past ±{checks.MAX_MAGNITUDE:g}.")
        else:
            rewards.append(value)
    if not rewards:
        raise _LineError(f"{_shown(items[0])} has no reward after it, so the episode is empty.")
    return items[0::2], rewards
