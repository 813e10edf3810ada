"""The TD errors after one visit, laid head to tail, beside the one move that the forward view makes."""

import altair as alt
import numpy as np
import pandas as pd

from rlcore.charts.episode_axis import along_episode, value_axis
from rlcore.charts.learners import walk_axis
from rlcore.charts.palette import FAINT, VIOLET, YELLOW
from rlcore.charts.parts import DASHED, NOW, Chart, Span, Table, haloed, heading, in_hue, layered, scrubbed, steady
from rlcore.experiments.lambda_views import LambdaMix
from rlcore.words import short


def arrows_table(mix: LambdaMix, target: str, title: str) -> pd.DataFrame:
    """An arrow for each TD error times the visit's trace, and a last one from the estimate straight to the λ-return."""
    moves, steps = mix.credits * mix.td_errors, len(mix.td_errors)
    ends, places = mix.value + np.cumsum(moves), np.arange(1.0, steps + 1)
    backward = pd.DataFrame({"frame": places, "place": places, "start": ends - moves, "end": ends, "is_forward": False})
    backward["label"] = [f"×{short(credit, 2)}" if 0.005 <= credit < 1 else "" for credit in mix.credits]
    beside = steps + max(1, steps / 7)
    forward = {"frame": steps, "place": beside, "start": mix.value, "end": mix.lambda_return, "is_forward": True}
    table = pd.concat([backward, pd.DataFrame([forward | {"label": f"forward:|{target}"}])], ignore_index=True)
    return table.assign(next_place=table["place"].shift(-1), steps=steps, state=mix.state, title=title)


def arrows_chart(table: Table, path: Table, span: Span, frames: int) -> alt.LayerChart:
    """Frame t has the errors of the first t steps. The forward view's arrow has to wait for the last."""
    arrows = Chart(table).transform_filter(f"datum.frame <= {NOW}").encode(along_episode(), value_axis("end", "Value"))
    colour = alt.Color("is_forward:N", legend=None).scale(domain=[False, True], range=[VIOLET, YELLOW])
    length, room = "abs(scale('y', datum.end) - scale('y', datum.start))", "width / (datum.steps + 2)"
    head = f"min(datum.is_forward ? 11 : min(11, {room}), {length})"
    up = "(datum.end > datum.start ? 1 : -1)"
    backward, forward = arrows.transform_filter("!datum.is_forward"), arrows.transform_filter("datum.is_forward")
    start = Chart(table).transform_filter("datum.is_forward").encode(y="start:Q", color=in_hue())
    chart = layered(
        start.mark_rule(strokeDash=DASHED),
        backward.mark_rule().encode(x2="next_place:Q", color=in_hue(FAINT)),
        arrows.mark_rule(strokeWidth=2.5, yOffset=alt.ExprRef(f"{up} * {head} / 2")).encode(colour, y2="start:Q"),
        arrows.mark_point(
            shape=alt.ExprRef(f"{up} > 0 ? 'triangle-up' : 'triangle-down'"),
            size=alt.ExprRef(f"pow({head}, 2)"),
            yOffset=alt.ExprRef(f"{up} * 0.43 * {head}"),
            filled=True,
            opacity=1,
        ).encode(colour),
        *haloed(
            backward.encode(color=in_hue(VIOLET)),
            text=alt.ExprRef(f"{room} > 34 ? datum.label : ''"),
            dy=alt.ExprRef(f"-9 * {up}"),
        ),
        forward.mark_text(
            align="left", dx=9, dy=alt.ExprRef(f"{up} > 0 ? -14 : 8"), lineBreak="|", fontWeight=600
        ).encode(text="label:N", color=in_hue(YELLOW)),
        start.mark_text(
            text=alt.ExprRef('datum.state + "\'s|estimate"'),
            lineBreak="|",
            align="left",
            dx=9,
            dy=alt.ExprRef(f"{up} > 0 ? 10 : -24"),
        ).encode(x="place:Q"),
        start.mark_text(text="backward: TD errors", align="left", fontWeight=600).encode(
            x=alt.value(4), y=alt.value(10), color=in_hue(VIOLET)
        ),
        *walk_axis(path),
        steady(table, y=span),
        heading(table),
    )
    return scrubbed(chart, frames)
