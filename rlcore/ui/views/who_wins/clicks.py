"""A picture whose cells can be clicked."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from rlcore.charts.contests import CLICKED
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture


class ClickablePicture(Picture):
    def __init__(self, chart: Call[Any], alt: str, chosen: int, on_click: Callable[[int], None]) -> None:
        super().__init__(chart, alt)
        # A chart reports only a change of selection, so each chosen cell has a chart with nothing selected yet.
        self.key, self.chosen, self.on_click = f"{chart.name}_{chosen}", chosen, on_click

    def draw(self, projector: bool = False, **options: Any) -> None:
        super().draw(projector, key=self.key, on_select=self._clicked, **options)

    def _clicked(self) -> None:
        points = st.session_state[self.key].selection.get(CLICKED)
        self.on_click(points[0]["cell"] if points else self.chosen)
