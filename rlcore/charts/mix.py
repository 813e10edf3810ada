"""The λ-return as a mix of n-step returns. The tables are those of rlcore.tables.traces."""

import altair as alt

from rlcore.charts.palette import ACCENT, FAINT, YELLOW
from rlcore.charts.parts import DOTTED, Chart, Hues, Span, Table, by_hue, haloed, in_hue, number_tip, steady, titled


def path_strip(table: Table) -> alt.LayerChart:
    """The episode's states, with each reward above its step."""
    axis = alt.Axis(title="The episode's states and rewards", titlePadding=0, labels=False, ticks=False, domain=False)
    steps = Chart(table).encode(alt.X("step:O", axis=axis).scale(type="band"), y=alt.value(20), color=in_hue())
    size = alt.ExprRef("pow(min(22, bandwidth('x') - 2), 2)")
    nodes = steps.mark_point(size=size, fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.5).encode(
        shape=alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle")),
        tooltip=["step:Q", alt.Tooltip("label:N", title="state"), "reward:N"],
    )
    layers = [
        steps.mark_line(strokeWidth=1).encode(color=in_hue(FAINT)),
        steps.transform_filter("!datum.is_past").mark_line(strokeWidth=3).encode(color=in_hue(ACCENT)),
        nodes,
        steps.transform_filter("datum.is_start").mark_circle(size=size, opacity=0.4).encode(color=in_hue(ACCENT)),
        steps.mark_text().encode(text="label:N"),
        steps.mark_text(dx=alt.ExprRef("bandwidth('x') / 2"), dy=-14).encode(text="reward:N"),
    ]
    return alt.LayerChart(layer=layers, height=62)


def n_step_returns(table: Table, hues: Hues, span: Span, title: str) -> alt.LayerChart:
    """Each return is a dot as large as its weight, and the λ-return is the level at which they balance."""
    rows = _by_n(table).encode(alt.Y("n_step_return:Q", title="Return").scale(nice=False, padding=22))
    level = _once(table).transform_calculate(text="'λ-return ' + format(datum.lambda_return, '.3~f')")
    level = level.encode(y="lambda_return:Q", color=in_hue(YELLOW))
    size = alt.Size("weight:Q", scale=alt.Scale(domain=[0, 1], range=[16, 1500]), legend=None)
    return titled(
        rows.mark_line(strokeWidth=1).encode(color=in_hue(FAINT)),
        level.mark_rule(strokeWidth=2.5),
        rows.mark_circle(opacity=0.9).encode(by_hue(hues, "target"), size, tooltip=_TIPS),
        *haloed(
            level.encode(x=alt.value("width"), text="text:N"), align="left", dx=5, lineBreak=" ", dy=-6, fontWeight=700
        ),
        steady(table, y=span),
        title=title,
        note=["n rewards, then the estimate of the state reached.", "A dot's area is its weight in the λ-return."],
        height=330,
    )


def weights(table: Table, hues: Hues) -> alt.LayerChart:
    rows = _by_n(table).encode(alt.Y("weight:Q", title="Weight").scale(domain=[0, 1.08], nice=False).axis(format=".0%"))
    label = alt.ExprRef("bandwidth('x') >= 22 || datum.target != 'n-step' ? datum.weight_label : ''")
    return titled(
        rows.mark_bar().encode(by_hue(hues, "target"), tooltip=_TIPS),
        *haloed(rows.encode(color=in_hue()), text=label, dy=-9),
        title="The weight that λ gives each n",
        note=["Each is λ times the one before.", "The full return takes all that is left."],
        height=330,
    )


def faded_errors(table: Table) -> alt.LayerChart:
    rows = _by_n(table)
    tips = ["n:O", number_tip("td_error", "TD error"), number_tip("faded", "faded")]
    label = alt.ExprRef("bandwidth('x') >= 36 ? datum.credit_label : ''")
    return titled(
        rows.mark_bar(filled=False, strokeWidth=1.2, strokeDash=DOTTED).encode(
            alt.Y("td_error:Q", title="TD error", stack=None).scale(padding=20), color=in_hue(), tooltip=tips
        ),
        rows.mark_bar().encode(alt.Y("faded:Q", stack=None), color=in_hue(YELLOW), tooltip=tips),
        rows.mark_text(text=label, dy=alt.ExprRef("datum.td_error < 0 ? 10 : -9")).encode(
            y="td_error:Q", color=in_hue()
        ),
        title="The advantage is the sum of the solid bars",
        note="Outline: each TD error ahead. Solid: faded by γλ a step.",
        height=330,
    )


_TIPS = ["n:O", number_tip("n_step_return", "return"), alt.Tooltip("weight_label:N", title="weight")]


def _by_n(table: Table) -> alt.Chart:
    n = alt.X("n:O", title="Steps ahead n").scale(type="band", paddingInner=0.15, paddingOuter=0.1)
    return Chart(table).encode(n.axis(labelAngle=0, labelOverlap="parity", labelSeparation=4))


def _once(table: Table) -> alt.Chart:
    return Chart(table).transform_filter("datum.n == 1")
