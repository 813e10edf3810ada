"""Which kinds of problem the visitor has solved."""

import streamlit as st

from rlcore.ui.views.practice import Practice
from rlcore.ui.views.practice.catalogue import KINDS, TITLES
from rlcore.ui.visit import visit_of


def add(s: Practice, kind: str) -> None:
    """For a callback."""
    visit = visit_of(s)
    visit.choose(Practice.solved.at(Practice.solved.after_link(visit.settings.solved, kind)))


def draw(s: Practice) -> None:
    solved = s.solved.split(".")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for level, titles in TITLES.items():
            done = sum(KINDS[title] in solved for title in titles)
            st.progress(done / len(titles), f"{level}: {done} of {len(titles)}")
        if s.solved:
            st.button("Start over", type="tertiary", on_click=visit_of(s).choose, args=(Practice.solved.at(""),))
