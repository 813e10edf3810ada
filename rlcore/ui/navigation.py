"""The menu of pages."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st

# Section -> file name, which is also the URL path -> title.
# Pages have no icons: the browser would fetch one from Google for its tab.
SECTIONS = {
    "": {"start": "Start"},
    "Compare": {
        "random_walk": "Random walk",
        "sweep": "Look-ahead",
        "cliff": "Cliff",
        "bias_variance": "Bias and variance",
    },
    "Look closer": {
        "one_episode": "One episode",
        "traces": "Traces",
        "who_wins": "Who wins",
        "endless": "Endless episodes",
    },
    "Your turn": {"your_map": "Your map", "practice": "Practice"},
}
TITLES = {name: title for pages in SECTIONS.values() for name, title in pages.items()}

_menu_is_drawn = ContextVar("menu_is_drawn", default=False)


def _draw_menu(folder: Path) -> st.Page:
    pages = {
        section: [
            st.Page(folder / f"{name}.py", title=title, default=name == "start") for name, title in entries.items()
        ]
        for section, entries in SECTIONS.items()
    }
    return st.navigation(pages, position="top")


def run_site(folder: Path) -> None:
    token = _menu_is_drawn.set(True)
    try:
        _draw_menu(folder.resolve()).run()
    finally:
        _menu_is_drawn.reset(token)


def link_to(page: str, label: str, settings: dict[str, str]) -> None:
    st.page_link(f"pages/{page}.py", label=label, query_params=settings)


def open_page(script: Path, question: str) -> None:
    """Every page starts here, since a deep link to a new process runs the page without app.py."""
    st.set_page_config(page_title=f"{TITLES[script.stem]} · MC–TD Lab", page_icon="🎲", layout="wide")
    if not _menu_is_drawn.get():
        _draw_menu(script.resolve().parent)
    st.title(question, anchor=False)
