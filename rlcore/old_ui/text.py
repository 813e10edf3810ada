"""Numbers and users' words, made fit for a sentence."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MARKUP = r"[\\`*_\[\]<>|~$&]"


class BadInputError(ValueError):
    """The page shows this message in place of its picture."""


@contextmanager
def users_input() -> Iterator[None]:
    """A ValueError inside is about what the visitor typed."""
    try:
        yield
    except ValueError as error:
        raise BadInputError(str(error)) from None


def plain(text: str) -> str:
    """Text that Markdown shows as it is, within a line."""
    # Links, emoji codes and arrows are found after unescaping. A word joiner breaks them up unseen.
    joined = re.sub(r"([-.:@<>=~/])(?=\S)", "\u2060\\1\u2060", text)
    return re.sub(_MARKUP, r"\\\g<0>", joined)


def fixed(value: float, decimals: int = 3) -> str:
    if not math.isfinite(value):
        return "off the scale"
    shown = f"{value:.3g}" if abs(value) >= 1e7 else f"{round(value, decimals) + 0.0:.{decimals}f}"
    return shown.replace("-", "−")


def short(value: float, decimals: int = 4) -> str:
    """With no trailing zeros."""
    return re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", fixed(value, decimals))


def operand(value: float, decimals: int = 4) -> str:
    """For after a sign, so in brackets if negative."""
    return bracketed(short(value, decimals))


def bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly so."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
