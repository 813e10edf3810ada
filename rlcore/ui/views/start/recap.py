"""The end of the tour: three ways to update a state on one tree, when to use which, and the way into the lab."""

from functools import partial

import streamlit as st

import rlcore as rl
from rlcore.charts.backups import backup_chart, backup_table
from rlcore.charts.palette import MONTE_CARLO, NEUTRAL, TD
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.navigation import SECTIONS, link_to
from rlcore.ui.pictures import Picture
from rlcore.ui.site import address_of, page_named
from rlcore.ui.text import coloured
from rlcore.ui.views.start import Tour

# Each method's colour, the paths that it looks along, what it finds at their ends, and when to use it.
_WAYS = {
    "Monte Carlo": (MONTE_CARLO, ["RLR"], "the real outcome", "when episodes are short, or states look alike."),
    "TD": (TD, ["R"], "a guess", "when episodes are long, noisy or endless."),
    "Dynamic programming": (NEUTRAL, ["L", "R"], "guesses", "when you know the chance of every step."),
}
_PLANNING = "Dynamic programming", r"V(s) \leftarrow \sum_{s',\,r} p(s', r \mid s)\,[\,r + \gamma V(s')\,]"


def show(s: Tour) -> Answer:
    pictures, advice = [], []
    for name, (hue, paths, note, when) in _WAYS.items():
        variable = name.lower().replace(" ", "_")
        table = Call(f"{variable}_tree", backup_table, paths, note)
        chart = Call(f"{variable}_chart", backup_chart, table.as_argument, name, hue)
        pictures.append(Picture(chart, f"The part of a small tree that {name} learns from"))
        advice.append(partial(st.markdown, f"Use {coloured(name.replace('Dyn', 'dyn'), hue)} {when}"))
    return Answer(
        f"{coloured('Monte Carlo', MONTE_CARLO)} follows one path to its end. {coloured('TD', TD)} takes one step, and "
        "trusts its guess there. **Dynamic programming** does that for every possible step at once. "
        "In practice, a few steps and then a guess often does best.",
        [pictures, advice, [partial(_draw_main_pages, s.projector)]],
        methods=[rl.MonteCarlo(), rl.NStepTD(1)],
        equations=[_PLANNING],
    )


def _draw_main_pages(projector: bool) -> None:
    with st.container(key="main_pages", horizontal=True, gap="medium", vertical_alignment="center"):
        st.markdown("**Now try it yourself**", width="content")
        for name, title in list(SECTIONS[""].items())[1:]:
            link_to(address_of(page_named(name)), title, projector)
