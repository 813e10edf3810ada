"""Drawing an answer."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from rlcore.ui import details, glossary
from rlcore.ui.answer import Answer, Row
from rlcore.ui.navigation import link_to
from rlcore.ui.pictures import Picture
from rlcore.ui.visit import Visit


def draw_answer(answer: Answer, visit: Visit[Any], onward_label: str) -> None:
    """On a projector it stops after the picture."""
    projector = visit.settings.projector
    # Each part keeps its place when it is empty, so that the browser keeps the charts that follow it.
    st.container(key="cause").markdown(answer.cause)
    scene = st.container(key="scene")
    with scene.container(key="pictures", gap="xsmall"):
        if answer.world and not projector:
            answer.world.draw()
        for row in answer.rows:
            _draw_row(row, projector)
    with scene.container():
        if answer.scrubber:
            answer.scrubber.draw(visit.fresh_starts)
    if projector:
        _share_height(answer.rows)
        return
    with st.container():
        if answer.finding:
            st.markdown(answer.finding)
        if answer.onward:
            link_to(answer.onward.address, onward_label, answer.onward.question)
    opened = [answer]
    for label, work_out in answer.folds:
        if (fold := st.expander(label, key=f"fold_{label}", on_change=visit.touch)).open:
            opened.append(second := work_out())
            with fold:
                st.markdown(second.cause)
                for row in second.rows:
                    _draw_row(row, projector)
                st.markdown(second.finding)
    if answer.pictures or answer.numbers or answer.methods:
        label = "Update rule, data and code"
        if (behind := st.expander(label, key="details", icon=":material/function:", on_change=visit.touch)).open:
            with behind:
                details.draw(opened)


def draw_terms(answer: Answer, control_labels: list[str]) -> None:
    meanings = glossary.meanings_in([answer.cause, *control_labels, answer.finding]) | dict(answer.terms)
    st.container(key="terms").markdown("\n\n".join(f"**{term}:** {meaning}" for term, meaning in meanings.items()))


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
