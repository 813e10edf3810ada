"""Numbers and lists, made fit for a sentence or a label."""

import math
import re
from collections.abc import Iterable

_ROUNDING = 1e-12
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def scientific(value: float) -> str:
    digits, power = f"{value:.1e}".split("e")
    return f"{digits} × 10{str(int(power)).translate(_RAISED)}"


def fixed(value: float, decimals: int = 3) -> str:
    if not math.isfinite(value):
        return "off the scale"
    shown = scientific(value) if abs(value) >= 1e7 else f"{round(value, decimals) + 0.0:.{decimals}f}"
    return shown.replace("-", "−")


def short(value: float, decimals: int = 4) -> str:
    """With no trailing zeros, and never 0 unless it is so, to rounding."""
    if _ROUNDING < abs(value) < 0.5 * 10.0**-decimals:
        decimals = -math.floor(math.log10(abs(value)))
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
