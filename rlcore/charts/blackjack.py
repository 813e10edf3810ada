"""Maps of blackjack's hands: the player's sum against the dealer's card, with a block for hands with a usable ace.

Every table has the columns usable_ace, player and dealer. With several titles it has a frame for each.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import altair as alt

from rlcore.charts.palette import ACCENT, FAINT, YELLOW
from rlcore.charts.parts import DASHED, IN_FRAME, PLAIN, Chart, Table, in_hue, number_tip, per_frame, scrubbed, titled

Measure: TypeAlias = Literal["value", "error", "met"]

# A block has a row for each sum from 12 to 21, and one above them for its heading.
_BLOCK = 11
_ROW = f"datum.player - 12 + {_BLOCK} * datum.usable_ace"
_X = alt.X("left:Q", title="Dealer's card", scale=alt.Scale(domain=[0.5, 10.5], nice=False, zero=False)).axis(
    values=list(range(1, 11)),
    tickCount=10,
    labelExpr="datum.value == 1 ? 'A' : datum.value",
    grid=False,
    labelPadding=4,
)
_Y = alt.Y("bottom:Q", title="Your sum", scale=alt.Scale(domain=[-0.5, 2 * _BLOCK - 0.5], nice=False)).axis(
    values=[row for row in range(2 * _BLOCK) if row % _BLOCK < 10],
    labelExpr=f"datum.value % {_BLOCK} + 12",
    grid=False,
    labelPadding=4,
    labelFontSize=11,
    tickCount=20,
)
_HAND: list[Any] = [
    number_tip("player", "your sum"),
    alt.Tooltip("usable_ace:N", title="usable ace"),
    number_tip("dealer", "dealer's card"),
]
_MEASURES = {
    "value": ("Value", alt.Scale(scheme="purplegreen", domain=[-1, 1], interpolate="rgb")),
    "error": ("Error", alt.Scale(scheme="purplegreen", domain=[-0.5, 0.5], clamp=True, interpolate="rgb")),
    "met": ("Times", alt.Scale(scheme="greys", type="log", domain=[3, 500], clamp=True, nice=False)),
}
_FULL_INK = alt.ExprRef("luminance(background) > 0.5 ? 'black' : 'white'")
_CHOICE_HUES = alt.Scale(domain=["stick", "hit", "tied"], range=[ACCENT, YELLOW, FAINT])


def value_map(table: Table, measure: Measure, titles: Sequence[str], note: str, key: bool = True) -> alt.LayerChart:
    """Coloured by the column that `measure` names."""
    name, scale = _MEASURES[measure]
    legend = alt.Legend(title=name, format=PLAIN, gradientThickness=10, offset=8, tickCount=4) if key else None
    cells = _cells(_in_view(table, titles)).encode(
        color=alt.Color(f"{measure}:Q", scale=scale, legend=legend), tooltip=[*_HAND, number_tip(measure, name.lower())]
    )
    return _map(table, [cells], titles, note)


def policy_map(table: Table, best: Table, titles: Sequence[str], note: str, key: bool = True) -> alt.LayerChart:
    """Columns: choice, margin, cost. The dashed line is where the `best` policy starts to stick."""
    legend = alt.Legend(title=None, offset=6, symbolType="square", symbolOpacity=0.6)
    cells = _cells(_in_view(table, titles)).encode(
        color=alt.Color("choice:N", scale=_CHOICE_HUES, legend=legend if key else None),
        opacity=alt.Opacity("margin:Q", scale=alt.Scale(domain=[0, 0.4], range=[0.16, 0.7], clamp=True), legend=None),
        tooltip=[*_HAND, "choice:N", number_tip("margin", "by a margin of")],
    )
    wrong = _in_view(table, titles).transform_filter("isValid(datum.cost)")
    outlines = _cells(wrong, filled=False, strokeWidth=1).encode(color=in_hue())
    costs = (
        wrong.transform_calculate(shown="format(100 * datum.cost, datum.cost < 0.0095 ? '.1f' : '.0f')")
        .mark_text(fontSize=11, fontWeight=700, dy=0.5, color=_FULL_INK)
        .encode(x="dealer:Q", y="row:Q", text="shown:N")
    )
    boundary = (
        Chart(best)
        .transform_filter("datum.choice == 'stick'")
        .transform_calculate(row=_ROW)
        .transform_aggregate(row="min(row)", groupby=["usable_ace", "dealer"])
        .transform_calculate(bottom="datum.row - 0.5", left="[datum.dealer - 0.5, datum.dealer + 0.499]")
        .transform_flatten(["left"])
        .mark_line(strokeDash=DASHED, strokeWidth=1.5)
        .encode(x="left:Q", y="bottom:Q", detail="usable_ace:N", color=in_hue())
    )
    return _map(table, [cells, boundary, outlines, costs], titles, note)


def _in_view(table: Table, titles: Sequence[str]) -> alt.Chart:
    hands = Chart(table).transform_filter(IN_FRAME) if len(titles) > 1 else Chart(table)
    return hands.transform_calculate(row=_ROW)


def _cells(hands: alt.Chart, **style: Any) -> alt.Chart:
    return (
        hands.transform_calculate(
            left="datum.dealer - 0.5", right="datum.dealer + 0.5", bottom="datum.row - 0.5", top="datum.row + 0.5"
        )
        .mark_rect(**style)
        .encode(x="left:Q", y="bottom:Q", x2="right:Q", y2="top:Q")
    )


def _map(table: Table, layers: list[alt.Chart], titles: Sequence[str], note: str) -> alt.LayerChart:
    headings = (
        Chart(table)
        .transform_aggregate(player="max(player)", groupby=["usable_ace"])
        .transform_calculate(
            left="0.5",
            bottom=f"{_ROW} + 1",
            heading="datum.usable_ace ? 'With a usable ace, which counts 11' : 'With no usable ace'",
        )
        .mark_text(align="left", fontWeight=600)
        .encode(_X, _Y, text="heading:N", color=in_hue())
    )
    chart = titled(*layers, headings, title=per_frame(titles) if len(titles) > 1 else titles[0], note=note, height=392)
    return scrubbed(chart, len(titles)) if len(titles) > 1 else chart
