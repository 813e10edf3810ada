"""Users' names, cut to fit."""

from collections import Counter
from collections.abc import Sequence


def brief(name: str, longest: int = 24) -> str:
    """A long name loses its middle, since names that look alike mostly differ at one end."""
    kept = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[: longest - 1 - kept]}…{name[-kept:]}"


def told_apart(names: Sequence[str], longest: int = 24) -> list[str]:
    """Brief names. Those that would look alike are numbered."""
    briefs = [brief(name, longest) for name in names]
    times = Counter(briefs)
    return [f"{name} ({number})" if times[name] > 1 else name for number, name in enumerate(briefs, 1)]
