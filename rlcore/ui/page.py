"""The shape that all pages share: tabs, then a question and its answer, with the controls to the side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Generic

import streamlit as st

import rlcore as rl
from rlcore.ui.components import source
from rlcore.ui.controls import Memo, resolve
from rlcore.ui.navigation import TITLES, ran_through_menu
from rlcore.ui.rail import describe, draw_rail
from rlcore.ui.results import Slide, draw_answer
from rlcore.ui.settings import Settings
from rlcore.ui.startup import start_up
from rlcore.ui.tab import Tab
from rlcore.ui.text import BadInputError, plain
from rlcore.ui.visit import RESULTS, S, Visit
from rlcore.ui.waiting import visitors_job
from rlcore.words import listed

_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Page(Generic[S]):
    script: str
    kind: type[S]
    tabs: Sequence[Tab[S]]
    footer: Callable[[S], None] | None = None
    beside_title: Callable[[S], None] | None = None
    onward_label: str = "Next"

    @property
    def defaults(self) -> S:
        return self.kind({tab.name: tab.label for tab in self.tabs})

    def open_tab(self, s: S) -> Tab[S]:
        return next(tab for tab in self.tabs if tab.name == s.tab)

    def show(self) -> None:
        start_up()
        if ran_through_menu(script := Path(self.script)):
            return
        st.set_page_config(page_title=f"{TITLES[script.stem]} · MC–TD Lab", page_icon="🎲", layout="wide")
        visit = Visit.begin(self.kind, self.defaults.tabs, self._layout)
        s, tab = visit.settings, self.open_tab(visit.settings)
        sheets = ["page.css", "projector.css"] if s.projector else ["page.css"]
        st.html(f"<style>{''.join(map(source, sheets))}</style>")
        st.html(f"<script>{source('history.js')}</script>", unsafe_allow_javascript=True)
        _tell_of_refusals(visit)
        with visit.draw(Settings.tab)[self.tabs.index(tab)] if len(self.tabs) > 1 else st.container():
            self._draw_tab(tab, visit)
        if self.footer and not s.projector:
            self.footer(s)
        visit.finish()

    def _layout(self, s: S) -> object:
        tab = self.open_tab(s)
        in_view = [resolve(control.enabled, s) for control in tab.controls]
        return s.tab, s.projector, tab.question_for(s), tab.standing_preset(s), in_view

    def _draw_tab(self, tab: Tab[S], visit: Visit[S]) -> None:
        s, main = visit.settings, st.container()
        if tab.controls:  # they come before the results, which may take a while
            main, rail = main.columns([5 if s.projector else 2.5 if tab.box_in_view(s) else 4, 1], gap="medium")
            with rail:
                draw_rail(tab, visit)
        with main:
            with st.container(key="question", horizontal=True, vertical_alignment="center"):
                st.title(tab.question_for(s), anchor=False)
                if not tab.controls:
                    visit.draw(Settings.projector)
                if self.beside_title:
                    self.beside_title(s)
            _draw_results(self, visit)


# A browser that has a timed fragment runs the page again when it reconnects, so the page outlives a restart.
@st.fragment(key=RESULTS, run_every=timedelta(days=7))
def _draw_results(page: Page[S], visit: Visit[S]) -> None:
    visit.write_link()
    s, tab = visit.settings, page.open_tab(visit.settings)
    try:
        with visitors_job():
            answer, preset = tab.view(s), tab.standing_preset(s)
            if preset and preset.claim(answer.verdict):
                answer = replace(answer, sentence=preset.answer)
            draw_answer(answer, visit, _slide(tab, s), page.onward_label)
    except (rl.TooLargeError, BadInputError) as refusal:
        st.error(plain(str(refusal)), icon=":material/error:")


def _slide(tab: Tab[S], s: S) -> Slide:
    """It notes the controls in view, and any other that is off its default."""
    in_use = [c for c in tab.controls if resolve(c.enabled, s) and not isinstance(c, Memo)]
    noted = [c for c in in_use if c in tab.front or s.value_of(c) != resolve(c.default, s)]
    return Slide(f"{s.prefix} {tab.name}", [describe(control, s) for control in noted])


def _tell_of_refusals(visit: Visit[S]) -> None:
    slot = st.empty()
    if visit.refused:
        asked = [f"{name} = {', '.join(texts)}" for name, texts in visit.refused.items()][:5]
        quoted = listed(f"“{plain(' '.join(text.split())[:_LONGEST_QUOTE])}”" for text in asked)
        slot.warning(
            f"This page does not offer {quoted}. It shows the settings that it uses.", icon=":material/link_off:"
        )
