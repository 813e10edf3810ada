"""Reads a page's controls into its settings, and sends the browser only those in sight.

The browser redraws every element several times on each rerun, so hidden controls would slow every slider.
"""

from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rlcore.old_ui.controls import Control, Settings

_UNSEEN = "unseen_controls"


class Panel:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._seen: set[str] = set()

    @property
    def _unseen(self) -> set[str]:
        """The keys whose values the browser may have forgotten."""
        return st.session_state.setdefault(_UNSEEN, set())

    def draw(self, controls: Iterable[Control], place: DeltaGenerator) -> None:
        for control in controls:
            key = self.settings.key(control.name)
            if key in self._unseen and key in st.session_state:
                st.session_state[key] = st.session_state[key]  # an assignment sends the value along
            self._seen.add(key)
            self._read(control, place)

    def keep_unseen(self, controls: Iterable[Control]) -> None:
        """Run the controls not yet read, in a container that sends nothing. Left out, they would leave the link."""
        for control in controls:
            if not hasattr(self.settings, control.name):
                self._unseen.add(self.settings.key(control.name))
                self._read(control, DeltaGenerator(root_container=None))

    def finish(self) -> None:
        """Call last: what an interrupted run drew may never have reached the browser."""
        self._unseen.difference_update(self._seen)

    def _read(self, control: Control, place: DeltaGenerator) -> None:
        with place:
            setattr(self.settings, control.name, control.draw(self.settings.key(control.name), self.settings))
