"""Drawing an answer."""

from typing import Any

import streamlit as st

from rlcore.ui import details, glossary
from rlcore.ui.answer import Answer, Row
from rlcore.ui.navigation import link_to
from rlcore.ui.pictures import Picture
from rlcore.ui.visit import Visit


def draw_answer(answer: Answer, visit: Visit[Any], slide_note: str | None) -> None:
    """With a `slide_note` it is for a projector, and stops after the picture."""
    # Each part keeps its place when it is empty, so that the browser keeps the charts that follow it.
    st.container(key="cause").markdown(answer.cause)
    with st.container(gap="xsmall"):
        if answer.world and slide_note is None:
            answer.world.draw()
        for row in answer.rows:
            _draw_row(row, slide_note)
    with st.container():
        if answer.scrubber:
            answer.scrubber.draw(visit.fresh_starts)
    if slide_note is not None:
        return
    st.markdown(answer.finding)
    opened = [answer]
    for label, work_out in answer.folds:
        if (fold := st.expander(label, key=f"fold_{label}", on_change=visit.touch)).open:
            opened.append(second := work_out())
            with fold:
                st.markdown(second.cause)
                for row in second.rows:
                    _draw_row(row, None)
                st.markdown(second.finding)
    if answer.pictures or answer.numbers or answer.methods:
        label = "Update rule, data and code"
        if (behind := st.expander(label, key="details", icon=":material/function:", on_change=visit.touch)).open:
            with behind:
                details.draw(opened)
    if answer.onward:
        link_to(answer.onward.address, f"**Next:** {answer.onward.question}", ":material/arrow_forward:")


def draw_terms(answer: Answer, control_labels: list[str]) -> None:
    meanings = glossary.meanings_in([answer.cause, *control_labels, answer.finding]) | dict(answer.terms)
    st.container(key="terms").markdown("\n\n".join(f"**{term}:** {meaning}" for term, meaning in meanings.items()))


def _draw_row(row: Row, slide_note: str | None) -> None:
    weights = [item.weight if isinstance(item, Picture) else 1 for item in row]
    for item, place in zip(row, st.columns(weights) if len(row) > 1 else [st.container()], strict=True):
        with place:
            item.draw(slide_note) if isinstance(item, Picture) else item()
