"""Where learning settles when states share a value."""

import altair as alt

from rlcore.charts.parts import TIGHT, Chart, Hues, Table, by_hue, hover_targets, number_tip, steady, titled, truth_line


def estimate_by_episode(table: Table, hues: Hues, title: str, height: int = 380) -> alt.LayerChart:
    """Columns: method, after, mean, low, high, truth."""
    after = alt.X("after:Q", title="Episodes").scale(nice=False).axis(format=",d", grid=False)
    curves = Chart(table).encode(after, alt.Y("mean:Q", title="Value", scale=TIGHT), by_hue(hues))
    tips = (
        "method:N",
        number_tip("after", "episodes", ",d"),
        number_tip("mean", "estimate"),
        number_tip("truth", "truth"),
    )
    return titled(
        curves.mark_area(opacity=0.16).encode(y="low:Q", y2="high:Q"),
        curves.mark_line(),
        truth_line(Chart(table).encode(after, y="mean(truth):Q")),
        hover_targets(curves, *tips),
        steady(table, y=(0, 1)),
        title=title,
        note="Dashed: the true value. Band: ± 1 s.d. across runs.",
        height=height,
    )


def staircase(groups: Table, truth: Table, hues: Hues, height: int = 380) -> alt.LayerChart:
    """Columns of `groups`: method, first, last, value. Columns of `truth`: state, truth."""
    state = alt.X("state:Q", title="State", scale=TIGHT).axis(format=",d", tickMinStep=1, grid=False)
    steps = (
        Chart(groups)
        .transform_calculate(state="datum.first - 0.5", end="datum.last + 0.5")
        .mark_rule(
            strokeWidth=alt.ExprRef(f"datum.method == {next(iter(hues))!r} ? 8 : 3")
        )  # so both show where they agree
        .encode(state, alt.Y("value:Q", title="Value", scale=TIGHT), by_hue(hues), x2="end:Q")
        .encode(tooltip=["method:N", "first:Q", "last:Q", number_tip("value", "settles at")])
    )
    return titled(
        truth_line(Chart(truth).encode(state, y="truth:Q")),
        steps,
        steady(groups, y=(-1, 1)),
        title="Where each group's one value settles",
        note="Exact limits. Dashed: the true values.",
        height=height,
    )
