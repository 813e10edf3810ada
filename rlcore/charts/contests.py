"""Who wins where, and each contender's choice of step size."""

import altair as alt

from rlcore.charts.parts import DOTTED, PLAIN, Chart, Hues, Table, by_hue, hover_targets, in_hue, number_tip, titled

CLICKED = "clicked"
_CENTRED = alt.ExprRef("datum.lead ? -7 : 0")  # a winner takes two lines


def winner_map(table: Table, hues: Hues, across: str, up: str) -> alt.LayerChart:
    """Columns: cell, across, up, winner, lead, text, verdict, errors, is_chosen."""
    cells = Chart(table).encode(
        alt.X("across:O", title=across).axis(labelAngle=0),
        alt.Y("up:O", title=up).scale(reverse=True),
        tooltip=[alt.Tooltip("verdict:N", title="result"), alt.Tooltip("errors:N", title="RMS error")],
    )
    strength = alt.Opacity("lead:Q", legend=None).scale(domain=[0, 0.5], range=[0.16, 0.5], clamp=True)
    tiles = cells.mark_rect(cursor="pointer", stroke=alt.ExprRef("background"), strokeWidth=3)
    return titled(
        tiles.encode(by_hue(hues, "winner", legend=False), strength).add_params(
            alt.selection_point(CLICKED, fields=["cell"], toggle=False)
        ),
        cells.transform_filter("datum.is_chosen").mark_rect(filled=False, strokeWidth=3).encode(color=in_hue()),
        cells.mark_text(fontWeight=600, lineBreak="\n", dy=_CENTRED, cursor="pointer").encode(
            text="text:N", color=in_hue()
        ),
        title="Who wins, and by how much",
        note=["How far its RMS error is below the runner-up's.", "MC: Monte Carlo. ≈ no clear winner. Click a case."],
    )


def tuning_curves(table: Table, hues: Hues, top: float) -> alt.LayerChart:
    """Columns: method, alpha, error, is_best, error_with_1_over_n."""
    alpha = alt.X("alpha:Q", title="Step size α (log scale)").scale(type="log", nice=False)
    ticks = alt.Axis(format=PLAIN, values=[0.002, 0.01, 0.03, 0.1, 0.3, 1], grid=False)
    rows = Chart(table).encode(color=by_hue(hues))
    curves = rows.encode(alpha.axis(ticks), alt.Y("error:Q", title="RMS error").scale(domain=[0, top]))
    tips = [number_tip("alpha", "step size α"), number_tip("error", "RMS error")]
    averaging = rows.transform_filter("isValid(datum.error_with_1_over_n) && datum.alpha == 1")
    return titled(
        curves.mark_line(clip=True),
        averaging.mark_rule(strokeDash=DOTTED, strokeWidth=2).encode(y="error_with_1_over_n:Q"),
        curves.transform_filter("datum.is_best").mark_circle(size=130, opacity=1),
        hover_targets(curves.transform_filter(f"isValid(datum.error) && datum.error <= {top}"), "method:N", *tips),
        title="Error at each step size",
        note=["Dot: the α chosen. Dotted: 1/N, if that was chosen.", "A curve stops where its runs diverge."],
    )
