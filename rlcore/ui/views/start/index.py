"""Every question that the lab answers, and how its methods relate to dynamic programming."""

from functools import cache
from pathlib import Path

import streamlit as st

from rlcore.ui.components import mount
from rlcore.ui.navigation import SECTIONS
from rlcore.ui.site import address_of, page_named

FIRST_QUESTIONS = {
    "What does one episode change?": "one_episode?episode_tab=Replay",
    "Why is Monte Carlo noisy and TD biased?": "bias_variance?bias_tab=Estimates",
    "When does Monte Carlo win?": "who_wins?wins_initial=0",
    "Why can TD's error dip and then rise?": "bias_variance?bias_tab=By+episode",
    "First visit or every visit?": "one_episode?episode_tab=Your+returns&episode_text=S1, 0, S2, 2, S1, 3",
    "Why does a middle n win?": "sweep?sweep_tab=Best+step+size",
    "How does λ relate to n?": "sweep?sweep_tab=From+n+to+λ",
    "Does the backward view equal the forward view?": "traces?traces_tab=Forward+and+backward",
    "Is TD(1) Monte Carlo?": "traces?traces_tab=TD(1)",
    "Why does Q-learning earn less than SARSA?": "cliff?cliff_tab=Routes",
    "What happens as ε goes to 0?": "cliff?cliff_decay=0.99",
    "When does TD settle on the wrong answer?": "look_alike?alike_tab=Crossing+paths",
}
_THREE_WAYS = """
| Method | Learns from | Looks ahead | Needs a model |
|---|---|---|---|
| :orange[**Monte Carlo**] | one sampled path | to the end | no |
| :blue[**TD**] | one sampled step | one step, then an estimate | no |
| **Dynamic programming** | all possible steps | one step, then estimates | yes |
"""
_NOTATION = """
| Symbol | Meaning |
|---|---|
| Sₜ, Aₜ, Rₜ₊₁ | the state, the action and the reward that follows |
| Gₜ | the return: Rₜ₊₁ + γRₜ₊₂ + γ²Rₜ₊₃ + … |
| V, Q | the estimated return from a state, or from a state and action |
| α, γ, ε | the step size, the discount and the chance of a random action |
| n, λ | how far a target looks ahead: in steps, or as a fading mix |
"""


@cache
def questions_of(script: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The questions of a page's tabs and of its presets, each with the address of its answer."""
    page = page_named(script.stem)
    tabs = {
        tab.question_for(page.defaults.changed(page.kind.tab.at(tab.name))): address_of(
            page, page.kind.tab.at(tab.name), *tab.example
        )
        for tab in page.tabs
    }
    return tabs, {p.question: address_of(page, *tab.choices_of(p)) for tab in page.tabs for p in tab.presets}


def draw(folder: Path) -> None:
    sections = {
        section: {title: questions_of(folder / f"{name}.py") for name, title in pages.items()}
        for section, pages in SECTIONS.items()
        if section
    }
    mount("index", {"first": FIRST_QUESTIONS, "sections": sections})
    three_ways, notation = st.columns(2)
    three_ways.header("And dynamic programming?", anchor=False)
    three_ways.markdown(_THREE_WAYS)
    notation.header("Notation", anchor=False)
    notation.markdown(_NOTATION)
