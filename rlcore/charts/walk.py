"""The random walk itself."""

import altair as alt

from rlcore.charts.parts import Chart, Table, in_hue, number_tip


def walk_strip(table: Table, note: str) -> alt.LayerChart:
    """Columns: place, label, is_end, truth. States are dots where there is no room for their names."""
    places = (
        Chart(table)
        .transform_joinaggregate(places="count()")
        .encode(alt.X("place:O", axis=alt.Axis(title=note, labels=False, ticks=False, domain=False)), color=in_hue())
    )
    roomy = "width / datum.places >= 22"
    nodes = places.mark_point(fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.5).encode(
        shape=alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle")),
        size=alt.when(f"datum.is_end || {roomy}").then(alt.value(480)).otherwise(alt.value(20)),
        tooltip=[alt.Tooltip("label:N", title="state"), number_tip("truth", "true value")],
    )
    names = places.transform_filter(f"datum.is_end || {roomy}").mark_text(tooltip=None).encode(text="label:N")
    return alt.LayerChart(layer=[places.mark_line(strokeWidth=1, tooltip=None), nodes, names], height=64)
