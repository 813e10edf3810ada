"""Which kinds of problem the visitor has solved."""

import streamlit as st

from rlcore.ui.views.practice.catalogue import BY_KIND, KINDS, TITLES
from rlcore.ui.views.practice.settings import Practice
from rlcore.ui.visit import visit_of


def add(s: Practice, kind: str) -> None:
    """For a callback."""
    visit_of(s).choose(Practice.solved.at(".".join(sorted(_solved(s) | {kind}))))


def draw(s: Practice) -> None:
    solved = _solved(s)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for level, titles in TITLES.items():
            done = sum(KINDS[title] in solved for title in titles)
            st.progress(done / len(titles), f"{level}: {done} of {len(titles)}")
        if solved:
            st.button("Start over", type="tertiary", on_click=visit_of(s).choose, args=(Practice.solved.at(""),))


def _solved(s: Practice) -> set[str]:
    """Those in the link, and those of this visit, which Back or another link would otherwise lose."""
    visit = visit_of(s)
    return set(f"{visit.settings.solved}.{visit.typed.get(Practice.solved.name, '')}".split(".")) & set(BY_KIND)
