"""The shape that all pages share: question, tabs, controls, picture, presets, More and details."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rlcore as rl
from rlcore.old_ui.controls import SEED, Control, Settings, Text, resolve
from rlcore.old_ui.details import Details
from rlcore.old_ui.link import Link
from rlcore.old_ui.panel import Panel
from rlcore.old_ui.text import BadInputError, plain
from rlcore.old_ui.waiting import Runner
from rlcore.ui.navigation import TITLES, ran_through_menu
from rlcore.ui.startup import start_up

_MORE_COLUMNS = 4


@dataclass(frozen=True)
class Tab:
    """A control may depend on those drawn before it, in the order `more`, `side`, `front`."""

    label: str
    view: Callable[[Settings], Details | None]
    front: Sequence[Control] = ()
    more: Sequence[Control] = ()
    side: Sequence[Control] = ()

    @property
    def controls(self) -> list[Control]:
        return [*self.more, *self.side, *self.front]


class Preset:
    """A question to guess at, and the settings that answer it. `note` shows while they stand."""

    def __init__(self, question: str, note: str, **settings: Any) -> None:
        self.question, self.note, self.settings = question, note, settings


@dataclass(frozen=True)
class Page:
    """Keys are `prefix_name`, because pages that share a key would share its value."""

    script: str
    prefix: str
    question: str
    tabs: Sequence[Tab]
    presets: Sequence[Preset] = ()
    has_details: bool = True
    footer: Callable[[], None] = lambda: None
    last_kernel: str = "n_step"  # the last that the first tab needs: see start_up

    def key(self, name: str) -> str:
        return f"{self.prefix}_{name}"

    def show(self) -> None:
        start_up()
        if ran_through_menu(script := Path(self.script)):
            return
        st.set_page_config(page_title=f"{TITLES[script.stem]} · MC–TD Lab", page_icon="🎲", layout="wide")
        with Link() as link:
            self._draw(link)

    def _draw(self, link: Link) -> None:
        with st.container(horizontal=True, vertical_alignment="center", gap=None):
            st.title(self.question, anchor=False)
            # On a phone this is a row of its own, whose height must not depend on the bar.
            runner = Runner(progress=st.container(width="content", height=42, border=False))
        labels = [tab.label for tab in self.tabs]
        panes: Sequence[DeltaGenerator]
        if len(labels) == 1:
            panes, index = [st.container()], 0
        else:
            panes = st.tabs(labels, key=self.key("tab"), on_change="rerun", bind="query-params")
            index = next(index for index, pane in enumerate(panes) if pane.open)
        tab, panel = self.tabs[index], Panel(Settings(tab=labels[index], key=self.key))
        pane = _clear_all_but(panes, index)
        if self.presets:
            self._draw_buttons()
        self._draw_more(tab.more, index, panel)
        details = None
        if self.has_details:
            details = st.expander(
                "Update rule, data and code", key="details", icon=":material/function:", on_change="rerun"
            )
        with pane:
            runner.run(partial(self._draw_tab, tab, panel, runner, link, details if details and details.open else None))
        panel.keep_unseen(control for other in self.tabs for control in other.controls)
        self.footer()
        runner.finish()
        panel.finish()

    def _draw_more(self, controls: Sequence[Control], open_tab: int, panel: Panel) -> None:
        if not controls:
            st.empty()  # clears another tab's More
            return
        more = st.expander("More", key="more", icon=":material/tune:", on_change="rerun")
        if not more.open:
            panel.keep_unseen(controls)
            return
        slot = _clear_all_but([more] * len(self.tabs), open_tab)
        for first in range(0, len(controls), _MORE_COLUMNS):
            for control, column in zip(controls[first:], slot.columns(_MORE_COLUMNS), strict=False):
                panel.draw([control], column)

    def _draw_tab(self, tab: Tab, panel: Panel, runner: Runner, link: Link, details: DeltaGenerator | None) -> None:
        # A fragment may write to a container outside it only if it does so on every run.
        details = details.container() if details else None
        front = st.container(horizontal=True, gap="medium")
        side, body = st.columns([1, 3]) if tab.side else (front, nullcontext())
        panel.draw(tab.side, side)
        panel.draw(tab.front, front)
        link.update()  # now, since the view may take a while
        behind = None
        with body:
            try:
                with runner.job():
                    behind = tab.view(panel.settings)
            except (rl.TooLargeError, BadInputError) as refusal:
                st.error(plain(str(refusal)), icon=":material/error:")
        note = st.empty()  # there with or without a note, so that a slider changes no layout
        for preset in self.presets:
            if self._stands(preset, tab, panel.settings):
                note.info(preset.note, icon=":material/lightbulb:")
        if details and behind:
            with details:
                behind.draw()

    def _draw_buttons(self) -> None:
        st.markdown("**Try this.** Guess first, then click.")
        with st.container(horizontal=True, gap="xsmall"):
            for preset in self.presets:
                st.button(preset.question, on_click=self._apply, args=(preset.settings,))
            st.button("New sample", icon=":material/casino:", on_click=self._resample)
            st.button("Reset", icon=":material/restart_alt:", on_click=self._reset)

    def _stands(self, preset: Preset, tab: Tab, settings: Settings) -> bool:
        return preset.settings.get("tab", self.tabs[0].label) == tab.label and all(
            getattr(settings, control.name) == resolve(preset.settings.get(control.name, control.default), settings)
            for control in tab.controls
        )

    def _resample(self) -> None:
        self._set({SEED.name: (st.session_state[self.key(SEED.name)] + 1) % (SEED.high + 1)})

    def _reset(self) -> None:
        self._apply({"tab": st.session_state.get(self.key("tab"))})

    def _apply(self, changes: dict[str, Any]) -> None:
        """The defaults with these changes. What the visitor typed stays, unless the changes replace it."""
        settings = Settings(tab=changes.get("tab", self.tabs[0].label))
        for name, control in {control.name: control for tab in self.tabs for control in tab.controls}.items():
            kept = st.session_state[self.key(name)] if isinstance(control, Text) else control.default
            setattr(settings, name, resolve(changes.get(name, kept), settings))
        self._set(vars(settings))

    def _set(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            st.session_state[self.key(name)] = value


def _clear_all_but(places: Sequence[DeltaGenerator], open_tab: int) -> DeltaGenerator:
    """Given a place for each tab, a container in the open tab's. What the others drew is cleared at once.

    If a control's old copy outlives the drawing of its new one, the browser unties it from the link.
    """
    return [place.container() if tab == open_tab else place.empty() for tab, place in enumerate(places)][open_tab]
