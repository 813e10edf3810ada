"""Back and Next."""

import streamlit as st

from rlcore.ui.views.start.settings import Tour
from rlcore.ui.visit import visit_of


def draw(s: Tour) -> None:
    stops = list(s.tabs)
    here, go = stops.index(s.tab), visit_of(s).start_afresh
    if here > 0:
        st.button("Back", icon=":material/arrow_back:", on_click=go, args=(Tour.tab.at(stops[here - 1]),))
    if here + 1 < len(s.tabs):
        onward = (Tour.tab.at(stops[here + 1]),)
        st.button(
            "Next", icon=":material/arrow_forward:", icon_position="right", type="primary", on_click=go, args=onward
        )
