"""The column beside the picture: questions to try, the book's figures, and the other settings."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from rlcore.checks import MAX_SEED
from rlcore.ui.controls import Choice, Control, Memo, Text, resolve
from rlcore.ui.settings import Settings
from rlcore.ui.visit import Visit

TRY, BOOK = "Guess, then click", "From Sutton & Barto's book"


class Preset:
    """A question to guess at, and the settings that answer it. The answer shows only while they stand."""

    def __init__(self, question: str, answer: str, *choices: Choice, shelf: str = TRY) -> None:
        self.question, self.answer, self.choices, self.shelf = question, answer, choices, shelf


def describe(control: Control[Any], s: Settings) -> str:
    return f"{control.label}: {_words(control, getattr(s, control.name))}"


def draw_rail(
    visit: Visit[Any], presets: Sequence[Preset], standing: Preset | None, more: Sequence[Control[Any]]
) -> None:
    s = visit.settings
    card = st.empty()
    if standing:
        text = f":primary[**{standing.question}**]\n\n{standing.answer}\n\n{_changes(standing, s)}"
        card.container(border=True, key="preset").markdown(text)
    with st.container(key="questions", gap="xsmall"):
        for shelf in dict.fromkeys(preset.shelf for preset in presets):
            st.markdown(f"**{shelf}**")
            for preset in [preset for preset in presets if preset.shelf == shelf]:
                st.button(preset.question, on_click=visit.start_afresh, args=preset.choices, width="stretch", wrap=True)
    with st.container(horizontal=True, gap="small"):
        if Settings.seed in more:
            st.button("New sample", type="tertiary", icon=":material/casino:", on_click=_resample, args=(visit,))
        same_tab = (Settings.tab.at(s.tab),)
        st.button("Reset", type="tertiary", icon=":material/restart_alt:", on_click=visit.start_afresh, args=same_tab)
    if more:
        with st.expander("More settings", icon=":material/tune:"):
            for control in more:
                visit.draw(control)


def _resample(visit: Visit[Any]) -> None:
    visit.choose(Settings.seed.at((visit.settings.seed + 1) % (MAX_SEED + 1)))


def _words(control: Control[Any], value: Any) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else ", ".join(control.write(value)) or "none"


def _changes(preset: Preset, s: Settings) -> str:
    usual, lines = s.afresh(), []
    for name, value in preset.choices:
        control = s.controls()[name]
        if name == Settings.tab.name or value == (was := resolve(control.default, usual)):
            continue
        if isinstance(control, Memo):
            lines += ["The text in the box"] * isinstance(control, Text)
        else:
            lines.append(f"{control.label}: {_words(control, was)} → **{_words(control, value)}**")
    return "Changed:  \n" + "  \n".join(lines) if lines else ""
