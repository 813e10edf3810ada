"""Back and Next. They stand in the same place at every stop, and after the last Next leads into the lab."""

from functools import partial

import streamlit as st

from rlcore.ui.views.start import Tour
from rlcore.ui.visit import visit_of


def draw(s: Tour) -> None:
    stops, go = [Tour.tab.at(name) for name in s.tabs], visit_of(s).start_afresh
    here = list(s.tabs).index(s.tab)
    st.button("Back", icon=":material/arrow_back:", disabled=here == 0, on_click=go, args=(stops[here - 1],))
    next_button = partial(st.button, "Next", icon=":material/arrow_forward:", icon_position="right", type="primary")
    if here + 1 < len(stops):
        next_button(on_click=go, args=(stops[here + 1],))
    elif next_button(key="into_the_lab"):
        st.switch_page("pages/random_walk.py")
