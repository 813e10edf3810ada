"""Why averaging over every visit is biased."""

import altair as alt

from rlcore.charts.palette import ACCENT, FAINT, MONTE_CARLO
from rlcore.charts.parts import DASHED, Chart, Table, by_hue, in_hue, number_tip, steady, titled
from rlcore.tables.visits import EVERY, FIRST

HUES = {FIRST: MONTE_CARLO, EVERY: ACCENT}


def returns_by_visit(table: Table, state: str) -> alt.LayerChart:
    """Columns: step, state, return, is_visit, and each method's estimate under its name."""
    step = alt.X("step:Q", title="Step").scale(nice=False, padding=14).axis(format=",d", tickMinStep=1, grid=False)
    steps = Chart(table).encode(step, alt.Y("return:Q", title="Return from that step"))
    visits = steps.transform_filter("datum.is_visit").encode(tooltip=["step:Q", number_tip("return", "return")])
    levels = Chart(table).transform_filter("datum.step == 0").transform_fold(list(HUES), ["method", "estimate"])
    return titled(
        steps.mark_line(point={"size": 14, "color": FAINT}, strokeWidth=1).encode(color=in_hue(FAINT)),
        levels.mark_rule(strokeWidth=2).encode(
            y="estimate:Q", color=by_hue(HUES), tooltip=["method:N", number_tip("estimate", "estimate")]
        ),
        visits.mark_circle(size=170, opacity=1).encode(color=in_hue(ACCENT)),
        visits.transform_filter("datum.step == 0").mark_circle(size=170, opacity=1).encode(color=in_hue(MONTE_CARLO)),
        steady(table, y=(0, 1)),
        title="One episode",
        note=f"Big dots: visits to {state}. Lines: what each makes of them.",
    )


def bias_by_episode(table: Table, state: str, runs: int) -> alt.LayerChart:
    """Columns: method, episode, bias, low, high."""
    episodes = alt.X("episode:Q", title="Episodes").scale(nice=False, zero=False).axis(tickMinStep=1, grid=False)
    curves = Chart(table).encode(episodes, alt.Y("bias:Q", title="Bias").axis(tickCount=6), by_hue(HUES))
    none = Chart(table).transform_aggregate(rows="count()").mark_rule(strokeDash=DASHED, strokeWidth=1.5)
    return titled(
        curves.mark_line(point=True).encode(tooltip=["method:N", "episode:Q", number_tip("bias", "bias")]),
        curves.mark_area(opacity=0.18).encode(y="low:Q", y2="high:Q"),
        none.encode(y=alt.datum(0), color=in_hue()),
        steady(table, y=(-0.02, 0.08)),
        title=f"Bias of the estimate of {state}",
        note=f"{runs:,} runs. Band: ± 2 standard errors.",
    )
