"""The shape that all pages share: a question, tabs, a few controls, the answer, and more to try beside it."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Generic

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitAPIException

import rlcore as rl
from rlcore.ui.answer import Answer
from rlcore.ui.components import mount, source
from rlcore.ui.controls import Choice, Control, Memo, resolve
from rlcore.ui.navigation import TITLES, ran_through_menu
from rlcore.ui.rail import TRY, Preset, describe, draw_rail
from rlcore.ui.results import draw_answer, draw_terms
from rlcore.ui.settings import Settings
from rlcore.ui.startup import start_up
from rlcore.ui.text import BadInputError, plain
from rlcore.ui.visit import RESULTS, S, Visit
from rlcore.ui.waiting import visitors_job
from rlcore.words import listed

_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Tab(Generic[S]):
    label: str
    question: str
    view: Callable[[S], Answer]
    front: Sequence[Control[Any]] = ()  # above the picture
    more: Sequence[Control[Any]] = ()
    _: KW_ONLY
    side: Sequence[Control[Any]] = ()  # beside the picture
    under_side: Callable[[S], None] | None = None  # may depend only on `side`, as it is not redrawn with the results
    example: Sequence[Choice] = ()  # for the index, where the defaults would not show the tab's point

    @property
    def controls(self) -> list[Control[Any]]:
        return [*self.side, *self.front, *self.more]


@dataclass(frozen=True)
class Page(Generic[S]):
    script: str
    kind: type[S]
    tabs: Sequence[Tab[S]]
    presets: Sequence[Preset] = ()
    footer: Callable[[S], None] | None = None
    beside_title: Callable[[S], None] | None = None  # on a projector too
    onward_label: str = "Next"

    @property
    def defaults(self) -> S:
        return self.kind([tab.label for tab in self.tabs])

    def open_tab(self, s: S) -> Tab[S]:
        return self.tabs[s.tabs.index(s.tab)]

    def standing_preset(self, s: S) -> Preset | None:
        """The one whose settings are in force."""
        controls = [Settings.tab, *self.open_tab(s).controls]
        for preset in self.presets:
            asked = s.afresh(*preset.choices)
            if all(getattr(s, control.name) == getattr(asked, control.name) for control in controls):
                return preset
        return None

    def question(self, s: S) -> str:
        """The one that the visitor clicked, while its settings stand, and otherwise the tab's."""
        preset = self.standing_preset(s)
        return preset.question if preset and preset.shelf == TRY else self.open_tab(s).question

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
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title(self.question(s), anchor=False)
            if self.beside_title:
                self.beside_title(s)
            place_for_slide = st.container(width="content")
            visit.draw(Settings.projector)
        _tell_of_refusals(visit)
        has_tabs = len(self.tabs) > 1 and not s.projector
        with visit.draw(Settings.tab)[s.tabs.index(s.tab)] if has_tabs else st.container():
            self._draw_tab(tab, visit, place_for_slide)
        if self.footer and not s.projector:
            self.footer(s)
        visit.finish()

    def _layout(self, s: S) -> object:
        sides = [getattr(s, control.name) for control in self.open_tab(s).side]
        return s.tab, s.projector, self.standing_preset(s), sides

    def _draw_tab(self, tab: Tab[S], visit: Visit[S], place_for_slide: DeltaGenerator) -> None:
        s = visit.settings
        has_side, has_rail = bool(tab.side) and not s.projector, bool(tab.more or self.presets) and not s.projector
        widths = [*[1.15] * has_side, 3.4 - 0.6 * has_side, *[1] * has_rail]
        columns = list(st.columns(widths, gap="medium"))
        # Controls come before the results, which may take a while.
        if has_side:
            with columns.pop(0):
                _draw_side(tab, visit, self.presets)
        with columns[0], st.container(horizontal=True, gap="medium"):
            for control in tab.front:
                visit.draw(control)
        if has_rail:
            with columns[1]:
                draw_rail(visit, self.presets, self.standing_preset(s), tab.more)
        place_for_terms = columns[1].container() if has_rail else None
        with columns[0]:
            _draw_results(self, visit, place_for_slide, place_for_terms)


# A browser that has a timed fragment runs the page again when it reconnects, so the page outlives a restart.
@st.fragment(key=RESULTS, run_every=timedelta(days=7))
def _draw_results(
    page: Page[S], visit: Visit[S], place_for_slide: DeltaGenerator, place_for_terms: DeltaGenerator | None
) -> None:
    try:  # a fragment must write to these on every run
        slide, terms = place_for_slide.container(), place_for_terms.container() if place_for_terms else None
    except StreamlitAPIException:  # a run of the whole page was cut short before it could tell the visit
        st.rerun()
    visit.write_link()
    s, tab = visit.settings, page.open_tab(visit.settings)
    try:
        with visitors_job():
            draw_answer(answer := tab.view(s), visit, page.onward_label)
        if answer.pictures:
            with slide:
                _offer_slide(page.question(s), tab, s)
        if terms:
            with terms:
                draw_terms(answer, [control.label for control in tab.front])
    except (rl.TooLargeError, BadInputError) as refusal:
        st.error(plain(str(refusal)), icon=":material/error:")


def _offer_slide(question: str, tab: Tab[S], s: S) -> None:
    """Its subtitle holds the controls in view, and any other that is off its default."""
    in_use = [c for c in tab.controls if resolve(c.enabled, s) and not isinstance(c, Memo)]
    noted = [c for c in in_use if c in tab.front or s.value_of(c) != resolve(c.default, s)]
    mount("slide", {"title": question, "settings": [describe(c, s) for c in noted], "file": f"{s.prefix} {tab.label}"})


def _draw_side(tab: Tab[S], visit: Visit[S], presets: Sequence[Preset]) -> None:
    s = visit.settings
    for control in tab.side:
        visit.draw(control)
    if tab.under_side:
        tab.under_side(s)
    for control in tab.side:
        typed = control.at(text := visit.typed.get(control.name))
        if text and text != s.value_of(control) and not any(typed in preset.choices for preset in presets):
            st.button(
                "Bring back my text",
                f"back_{control.name}",
                icon=":material/undo:",
                on_click=visit.choose,
                args=(typed,),
            )
        if control in s.too_long_for_link():
            st.markdown("This text is too long for a link, so the link leaves it out. Keep a copy of your own.")


def _tell_of_refusals(visit: Visit[S]) -> None:
    slot = st.empty()
    if visit.refused:
        asked = [f"{name} = {', '.join(texts)}" for name, texts in visit.refused.items()][:5]
        quoted = listed(f"“{plain(' '.join(text.split())[:_LONGEST_QUOTE])}”" for text in asked)
        slot.warning(
            f"This page does not offer {quoted}. It shows the settings that it uses.", icon=":material/link_off:"
        )
