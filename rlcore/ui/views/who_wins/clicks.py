"""A picture whose cells can be clicked."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from rlcore.charts.contests import CLICKED
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture

_CLICKS = "cells_clicked"


class ClickablePicture(Picture):
    def __init__(self, chart: Call[Any], alt: str, weight: float, on_click: Callable[[int], None]) -> None:
        super().__init__(chart, alt, weight)
        self.on_click = on_click

    def draw(self, projector: bool = False, **options: Any) -> None:
        # A chart reports only a change of selection, so each click brings a new chart with nothing selected yet.
        clicks = st.session_state.get(_CLICKS, 0)
        key = f"{self.chart.name}_{clicks}"

        def clicked() -> None:
            st.session_state[_CLICKS] = clicks + 1
            if points := st.session_state[key].selection.get(CLICKED):
                self.on_click(points[0]["cell"])

        super().draw(projector, key=key, on_select=clicked, **options)
