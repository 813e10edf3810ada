"""What gives a result its `.chart()`, without importing Altair until that is called."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import altair as alt


class Charted:
    def chart(self) -> "alt.LayerChart":
        """The lab's chart of this result. A notebook shows it, and `.save("chart.html")` writes it to a file."""
        from rlcore.charts.results import result_chart

        return result_chart(self)
