"""Every question that the lab answers: a dozen to start with, and a search through the rest."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rlcore.ui.components import mount
from rlcore.ui.controls import Choice, Look
from rlcore.ui.navigation import TITLES
from rlcore.ui.settings import Settings
from rlcore.ui.site import address_of, all_tabs, choices, page_named

FIRST_QUESTIONS = (
    "Which learns the values sooner?",
    "Why is Monte Carlo noisy and TD biased?",
    "When does Monte Carlo win?",
    "What does the step size trade?",
    "Does TD converge if its steps shrink?",
    "How far ahead should a learner look?",
    "Does the backward view equal the forward view?",
    "Who earns more beside a cliff, and why?",
    "Why does Q-learning overestimate?",
    "Is a time limit an ending?",
    "Why can TD blow up when Monte Carlo cannot?",
    "Critic or group: which steps get the credit?",
)


class Entry(NamedTuple):
    question: str
    address: str
    page: str
    is_main: bool  # a view's own question, and not one to try on it
    hidden_words: str  # which a search also finds


@cache
def entries() -> list[Entry]:
    return [entry for entry in _entries() if entry.page != TITLES["start"]]


def _entries() -> Iterator[Entry]:
    for name, tab in all_tabs():
        page, opened = page_named(name), [Settings.tab.at(tab.name), *tab.example]
        s, looks = page.defaults.changed(*opened), dict[str, list[Choice]]()
        others = [[c.at(look)] for c in tab.controls if isinstance(c, Look) for look in choices(c, s)]
        for look in ([], *others):
            looks.setdefault(tab.question_for(s.changed(*look)), look)
        about = f"{tab.label} {tab.topics}"
        for question, look in looks.items():
            yield Entry(question, address_of(page, *opened, *look), TITLES[name], True, about)
        for preset in (*tab.presets, *tab.book):
            question = preset.question if preset in tab.presets else f"The book's {preset.question}"
            yield Entry(question, address_of(page, *tab.choices_of(preset)), TITLES[name], False, preset.answer)


def draw(s: Settings) -> None:
    mount("index", {"first": FIRST_QUESTIONS, "entries": [entry._asdict() for entry in entries()]})
