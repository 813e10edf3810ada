"""The shape that all pages share: question, tabs, controls, picture, presets, More and details."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rlcore as rl
from rlcore.ui.controls import SEED, Control, Settings, Text, resolve
from rlcore.ui.details import Details
from rlcore.ui.navigation import open_page
from rlcore.ui.startup import settle_in
from rlcore.ui.text import BadInputError, plain
from rlcore.ui.waiting import visitors_job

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


class Page:
    """Keys are `prefix_name`, because pages that share a key would share its value."""

    def __init__(self, script: str, prefix: str, question: str, tabs: Sequence[Tab], presets: Sequence[Preset] = ()):
        self.script, self.prefix, self.question, self.tabs, self.presets = script, prefix, question, tabs, presets
        self.controls = {control.name: control for tab in tabs for control in tab.controls}

    def key(self, name: str) -> str:
        return f"{self.prefix}_{name}"

    def show(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            open_page(Path(self.script), self.question)
            progress = st.empty()
        labels = [tab.label for tab in self.tabs]
        panes: Sequence[DeltaGenerator]
        if len(labels) == 1:
            panes, index = [st.container()], 0
        else:
            panes = st.tabs(labels, key=self.key("tab"), on_change="rerun", bind="query-params")
            index = next(index for index, pane in enumerate(panes) if pane.open)
        tab, settings = self.tabs[index], Settings(tab=labels[index], key=self.key)
        buttons = st.container()
        more = st.expander("More", icon=":material/tune:").columns(_MORE_COLUMNS) if tab.more else []
        front = panes[index].container(horizontal=True, gap="medium")
        side, body = panes[index].columns([1, 3]) if tab.side else (front, panes[index])

        self._draw(settings, tab.more, more)
        self._draw(settings, tab.side, [side])
        self._draw(settings, tab.front, [front])
        # A control that is not drawn would drop out of the link, so the others wait in their closed tabs.
        for other, pane in zip(self.tabs, panes, strict=True):
            self._draw(settings, other.controls, [pane])
        if self.presets:
            with buttons:
                self._draw_buttons(settings)

        details = None
        with body, visitors_job(progress):
            try:
                details = tab.view(settings)
            except (rl.TooLargeError, BadInputError) as refusal:
                st.error(plain(str(refusal)), icon=":material/error:")
        if details:
            with st.expander("Update rule, data and code", icon=":material/function:"):
                details.draw()
        settle_in()

    def _draw(self, settings: Settings, controls: Iterable[Control], places: Sequence[DeltaGenerator]) -> None:
        for index, control in enumerate(control for control in controls if not hasattr(settings, control.name)):
            with places[index % len(places)]:
                setattr(settings, control.name, control.draw(self.key(control.name), settings))

    def _draw_buttons(self, settings: Settings) -> None:
        st.markdown("**Try this.** Guess first, then click.")
        with st.container(horizontal=True, gap="xsmall"):
            for preset in self.presets:
                st.button(preset.question, on_click=self._apply, args=(preset.settings,))
            resample = {SEED.name: (settings.seed + 1) % (SEED.high + 1)}
            st.button("New sample", icon=":material/casino:", on_click=self._set, args=(resample,))
            st.button("Reset", icon=":material/restart_alt:", on_click=self._apply, args=({"tab": settings.tab},))
        for preset in self.presets:
            if self._stands(preset, settings):
                st.info(preset.note, icon=":material/lightbulb:")

    def _stands(self, preset: Preset, settings: Settings) -> bool:
        wanted = {"tab": self.tabs[0].label} | {name: control.default for name, control in self.controls.items()}
        shown = next(tab for tab in self.tabs if tab.label == settings.tab)
        names = ["tab", *(control.name for control in shown.controls)]
        return all(
            getattr(settings, name) == resolve(preset.settings.get(name, wanted[name]), settings) for name in names
        )

    def _apply(self, changes: dict[str, Any]) -> None:
        """The defaults with these changes. What the visitor typed stays, unless the changes replace it."""
        settings = Settings(tab=changes.get("tab", self.tabs[0].label))
        for name, control in self.controls.items():
            kept = st.session_state[self.key(name)] if isinstance(control, Text) else control.default
            setattr(settings, name, resolve(changes.get(name, kept), settings))
        self._set(vars(settings))

    def _set(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            st.session_state[self.key(name)] = value
