"""The column beside the picture: the visitor's text, a few controls, and questions to try."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from rlcore.checks import MAX_SEED
from rlcore.ui.controls import Control, Memo, Text, resolve
from rlcore.ui.navigation import link_to
from rlcore.ui.settings import Settings
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.visit import S, Visit


def describe(control: Control[Any], s: Settings) -> str:
    return f"{control.label}: {control.words(s.value_of(control), s)}"


def draw_rail(tab: Tab[S], visit: Visit[S]) -> None:
    """A projector keeps only the front controls and the questions."""
    s = visit.settings
    if box := tab.box_in_view(s):
        with st.container():
            _draw_box(tab, box, visit)
    _draw_controls(tab.front, visit)
    if tab.presets or tab.elsewhere:
        with st.container(key="questions", gap="xsmall"):
            _draw_presets("Guess, then try", tab.presets, tab, visit)
            for question, address in tab.elsewhere:
                link_to(address, question, s.projector)
    if (tab.more or tab.book) and not s.projector:
        more = st.expander("More settings", key="more", icon=":material/tune:", on_change=visit.touch)
        if more.open:
            with more:
                if tab.book:
                    with st.container(key="book", gap="xsmall"):
                        _draw_presets("From Sutton & Barto's book", tab.book, tab, visit)
                _draw_controls(tab.more, visit)
    with st.container(key="actions", horizontal=True, gap="small", vertical_alignment="center"):
        if any(c.name == Settings.seed.name and resolve(c.enabled, s) for c in tab.more):
            st.button("New sample", type="tertiary", on_click=_resample, args=(visit,))
        st.button("Reset", type="tertiary", on_click=visit.start_afresh, args=(Settings.tab.at(s.tab),))
        visit.draw(Settings.projector)


def _draw_controls(controls: Sequence[Control[Any]], visit: Visit[S]) -> None:
    with st.container(gap="xsmall"):
        for control in controls:
            if resolve(control.enabled, visit.settings):
                visit.draw(control)


def _draw_presets(heading: str, presets: Sequence[Preset], tab: Tab[S], visit: Visit[S]) -> None:
    standing = tab.standing_preset(visit.settings)
    st.markdown(f"**{heading}**")
    for preset in presets:
        icon, choices = ":material/check:" if preset is standing else ":material/arrow_forward:", tab.choices_of(preset)
        st.button(preset.question, type="tertiary", icon=icon, on_click=visit.start_afresh, args=choices, wrap=True)
        if preset is standing and (changes := _changes(preset, tab, visit.settings)):
            st.container(key="changes").markdown(changes)


def _changes(preset: Preset, tab: Tab[S], s: S) -> str:
    """What the preset changed that is out of sight."""
    changed = dict(preset.choices)
    return "  \n".join(describe(c, s) for c in tab.more if c.name in changed and not isinstance(c, Memo))


def _resample(visit: Visit[Any]) -> None:
    visit.choose(Settings.seed.at((visit.settings.seed + 1) % (MAX_SEED + 1)))


def _draw_box(tab: Tab[S], box: Text, visit: Visit[S]) -> None:
    s = visit.settings
    visit.draw(box)
    if tab.under_box:
        tab.under_box(s)
    if visit.drafts[box.name].other_than(s.value_of(box)) is not None:
        st.button("Bring back my text", icon=":material/undo:", on_click=visit.bring_back, args=(box,))
    if box in s.too_long_for_link():
        st.markdown("This text is too long for a link, so the link leaves it out. Keep a copy of your own.")
