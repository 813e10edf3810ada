"""Every question that the lab answers, and how its methods relate to dynamic programming."""

from functools import cache
from pathlib import Path

import streamlit as st

from rlcore.ui.navigation import SECTIONS, link_to
from rlcore.ui.rail import TRY
from rlcore.ui.site import address_of, read_page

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
    page = read_page(script)
    tabs = {tab.question: address_of(page, page.kind.tab.at(tab.label)) for tab in page.tabs}
    return tabs, {p.question: address_of(page, *p.choices) for p in page.presets if p.shelf == TRY}


def draw(folder: Path) -> None:
    st.header("Every question that the lab answers", anchor=False, divider="gray")
    sections = {section: pages for section, pages in SECTIONS.items() if section}
    for column, (section, pages) in zip(st.columns(len(sections)), sections.items(), strict=True):
        with column, st.container(gap=None, key=f"index {section}"):
            st.subheader(section, anchor=False)
            for name, title in pages.items():
                tabs, presets = questions_of(folder / f"{name}.py")
                st.space("small")
                st.markdown(f"**{title}**")
                st.space("xxsmall")
                for question, address in tabs.items():
                    link_to(address, f":primary[**{question}**]")
                for question, address in presets.items():
                    link_to(address, f":primary[{question}]")
    three_ways, notation = st.columns(2)
    three_ways.header("And dynamic programming?", anchor=False)
    three_ways.markdown(_THREE_WAYS)
    notation.header("Notation", anchor=False)
    notation.markdown(_NOTATION)
