"""The menu of pages."""

from contextvars import ContextVar
from html import escape
from pathlib import Path

import streamlit as st

from rlcore.ui.components import source

# Section -> file name, which is also the URL path -> title.
# Pages have no icons: the browser would fetch one from Google for its tab.
SECTIONS = {
    "": {
        "start": "Tour",
        "random_walk": "Random walk",
        "sweep": "n-step and λ",
        "cliff": "Cliff",
        "bias_variance": "Bias–variance",
    },
    "Go deeper": {
        "one_episode": "One episode",
        "traces": "Traces",
        "who_wins": "Who wins",
        "endless": "Endless episodes",
        "look_alike": "States that look alike",
        "off_policy": "Off-policy",
        "blackjack": "Blackjack",
        "critic": "Critic or group",
    },
    "Your turn": {"your_chain": "Your chain", "your_map": "Your map", "practice": "Practice"},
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
    st.logo(source("logo.svg"))
    return st.navigation(pages, position="top")


def _run(page: st.Page) -> None:
    token = _menu_is_drawn.set(True)
    try:
        page.run()
    finally:
        _menu_is_drawn.reset(token)


def run_site(folder: Path) -> None:
    _run(_draw_menu(folder.resolve()))


def ran_through_menu(script: Path) -> bool:
    """A deep link to a new process runs its page without app.py. Then this draws the menu and runs the page.

    Were the page simply to carry on, its controls would change identity on the next run.
    """
    if _menu_is_drawn.get() or (page := _draw_menu(script.resolve().parent)).title != TITLES[script.stem]:
        return False
    _run(page)
    return True


def link_to(address: str, words: str, projector: bool = False) -> None:
    """`address` is a page's name and a query. With no query, the page opens as the visitor left it."""
    href = f"./{address.removeprefix('start')}" + "&projector=true" * (projector and "?" in address)
    link = f'<a class="lab-link" href="{escape(href)}">{escape(words)}</a>'
    st.html(link, width="content")
