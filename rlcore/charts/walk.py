"""The random walk itself."""

import altair as alt

from rlcore.charts.parts import DOTTED, Chart, Table, in_hue, number_tip


def walk_strip(table: Table, note: str, loops: bool = False) -> alt.LayerChart:
    """Columns: place, label, is_end, truth. States are dots where there is no room for their names.

    With `loops`, an arrow leads from each end back to the middle.
    """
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
    layers = [*(_ways_back(places) if loops else []), places.mark_line(strokeWidth=1, tooltip=None), nodes, names]
    return alt.LayerChart(layer=layers, height=72 if loops else 64)


def _ways_back(places: alt.Chart) -> list[alt.Chart]:
    """Up from each end, across, and down on the middle."""
    corners = (
        places.transform_filter("datum.is_end")
        .transform_calculate(end="datum.place", corner="[0, 1, 2, 3]")
        .transform_flatten(["corner"])
        .transform_calculate(place="datum.corner < 2 ? datum.end : floor(datum.places / 2)")
        .encode(y=alt.value(alt.ExprRef("height / 2 - [0, 24, 24, 16][datum.corner]")))
    )
    return [
        corners.mark_line(strokeWidth=1, strokeDash=DOTTED).encode(detail="end:N", order="corner:Q"),
        corners.transform_filter("datum.corner == 3").mark_point(shape="triangle-down", filled=True, size=70),
    ]
