"""Drawing an answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import streamlit as st

from rlcore.charts.palette import hues_of
from rlcore.ui import details
from rlcore.ui.answer import Answer, Row
from rlcore.ui.components import mount
from rlcore.ui.glossary import with_meanings
from rlcore.ui.navigation import link_to
from rlcore.ui.pictures import Picture
from rlcore.ui.text import css_colour
from rlcore.ui.visit import Visit


class Slide(NamedTuple):
    file: str
    settings: list[str]


def draw_answer(answer: Answer, visit: Visit[Any], slide: Slide, onward_label: str) -> None:
    projector = visit.settings.projector
    sentence, finding = with_meanings([answer.sentence, answer.finding], answer.terms)
    # Each part keeps its place when it is empty, so that the browser keeps the charts that follow it.
    st.container(key="sentence").markdown(sentence, unsafe_allow_html=True)
    scene = st.container(key="scene")
    with scene.container(key="pictures", gap="xsmall"):
        for row in answer.rows:
            _draw_row(row, projector)
    with scene.container():
        if answer.scrubber:
            answer.scrubber.draw(visit)
    if projector:
        _share_height(answer.rows)
    elif finding:
        st.container(key="finding").markdown(finding, unsafe_allow_html=True)
    with st.container(key="onward", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        if answer.onward:
            link_to(answer.onward.address, f"{onward_label}: {answer.onward.question}", projector)
        if answer.pictures:
            key = {name: css_colour(hue) for name, hue in hues_of(*answer.methods).items()}
            mount("slide", slide._asdict() | {"key": key}, width="content")
    if (answer.pictures or answer.numbers or answer.methods) and not projector:
        label = "Update rule, data and code"
        if (behind := st.expander(label, key="details", type="compact", on_change=visit.touch)).open:
            with behind:
                details.draw(answer)


def _draw_row(row: Row, projector: bool) -> None:
    weights = [item.weight if isinstance(item, Picture) else 1 for item in row]
    for item, place in zip(row, st.columns(weights) if len(row) > 1 else [st.container()], strict=True):
        with place:
            item.draw(projector) if isinstance(item, Picture) else item()


def _share_height(rows: Sequence[Row]) -> None:
    """A row with no chart keeps the height of its content."""
    heights = [max((item.height for item in row if isinstance(item, Picture)), default=0) for row in rows]
    rules = [f".st-key-pictures > :nth-child({k}) {{ flex: {h} 1 0; }}" for k, h in enumerate(heights, 1) if h]
    st.html(f"<style>{''.join(rules)}</style>")
