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
        self.key, self.on_click = f"{chart.name}_{chosen}", on_click

    def draw(self, projector: bool = False) -> None:
        spec = self.spec(projector)
        spec = spec | {"datasets": {spec["data"]["name"]: self.tables[0].result}}
        st.vega_lite_chart(
            spec=spec,
            width="stretch",
            height="stretch" if projector else "content",
            alt=self.alt,
            key=self.key,
            on_select=self._clicked,
        )

    def _clicked(self) -> None:
        for point in st.session_state[self.key].selection.get(CLICKED, []):
            self.on_click(point["cell"])
