"""A name of its own for each method or agent in one result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from rlcore.methods.rule import Learner
from rlcore.words import count

_SYMBOLS = {"alpha": "α", "gamma": "γ", "lam": "λ", "epsilon": "ε", "epsilon_decay": "ε decay"}


def distinct_names(learners: Iterable[Learner], short: bool = False, swept: str | None = None) -> list[str]:
    """Those that share a name get the settings in which they differ, as in "SARSA (α = 0.1)".

    `swept` is a setting whose values the result has replaced, so that they are left out.
    """
    described = [(each.short_name if short else each.name, _described(each, swept)) for each in learners]
    namesakes = Counter(name for name, _ in described)
    sharers = Counter((name, words) for name, settings in described for words in settings)
    names = []
    for name, settings in described:
        differing = [words for words in settings if sharers[name, words] < namesakes[name]]
        names.append(f"{name} ({', '.join(differing)})" if differing else name)
    return numbered(names)


def numbered(names: Sequence[str]) -> list[str]:
    """Each name that comes more than once is followed by #1, #2 and so on."""
    counts, seen, result = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        result.append(f"{name} #{seen[name]}" if counts[name] > 1 else name)
    return result if len(set(result)) == len(result) else numbered(result)


def _described(learner: Any, swept: str | None) -> list[str]:
    words = []
    for key in (field.name for field in fields(learner) if field.name != "name"):
        label = _SYMBOLS.get(key, key.replace("_", " "))
        match value := getattr(learner, key):
            case None if key == "alpha" and learner.can_average:
                words.append("α = 1/N")
            case _ if key == swept or value is False:
                pass
            case True:
                words.append(label)
            case int() | float():
                words.append(f"{label} = {value:g}")
            case str():
                words.append(f"{value} {label}")
            case [[*row], *_]:
                words.append(count(len(row), "feature"))
            case _ if hasattr(value, "__name__"):
                words.append(value.__name__)
    return words
