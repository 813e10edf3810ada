"""Another policy's walks, dropping into two piles as balls whose area is their importance weight."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.palette import MONTE_CARLO
from rlcore.charts.parts import DOTTED, IN_FRAME, NOW, Chart, Table, heading, in_hue, layered, scrubbed
from rlcore.words import count, scientific

WALKS = 100
RIGHT = 0
# Places run from 0 at the walk's left end to 1 at its right, and levels from 0 at the floor to 1.
_STATES, _PATH_TOP, _PATH_BOTTOM, _PILE_TOP = 0.83, 0.78, 0.57, 0.5
_PILES = np.array([0.2, 0.8])
_LONGEST_FALL, _MOST_STRIDES = 0.045, 30
# A pile is laid out in radii of a ball of weight 1. A lighter ball than the speck would not be seen.
_HALF_WIDTH, _LEAST_HEIGHT, _SPECK = 13.0, 17.0, 0.16
_SLOPE = 0.45  # of a heap's sides
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def amount(value: float) -> str:
    """To two figures, or whole, since products of ratios come in all sizes."""
    if value == 0 or 1e-4 <= value < 10:
        return f"{value:.2g}" if value < 9.95 else "10"
    return f"{value:,.0f}" if 10 <= value < 1e6 else scientific(value)


def weights_table(walks: Sequence[rl.Episode], policy: float, behaviour: float) -> pd.DataFrame:
    """A row a walk. `policy` and `behaviour` are the chances of stepping right.

    The heavy walks are the fewest that hold half of all the weight.
    """
    rights = np.array([(walk.actions or []).count(RIGHT) for walk in walks])
    lefts = np.array([len(walk) for walk in walks]) - rights
    right, left = policy / behaviour, (1 - policy) / (1 - behaviour)
    columns = {"rights": rights, "lefts": lefts, "right_ratio": right, "left_ratio": left}
    table = pd.DataFrame(columns | {"weight": right**rights * left**lefts, "pays": (rights > lefts).astype(int)})
    ranked = table["weight"].sort_values(ascending=False, kind="stable")
    return table.assign(is_heavy=(ranked.cumsum() - ranked < ranked.sum() / 2) & (right != left))


def balls_table(weights: pd.DataFrame, featured: int) -> pd.DataFrame:
    """Where each walk's ball comes to rest. One last frame, in which no ball is added, goes back to a featured walk."""
    balls = weights.assign(radius=np.maximum(np.sqrt(weights["weight"]), _SPECK), across=0.0, up=0.0)
    for _, pile in balls.groupby("pays"):
        balls.loc[pile.index, ["across", "up"]] = _heaped(pile["radius"].to_numpy())
    balls["half_width"] = max(_HALF_WIDTH, (balls["across"].abs() + balls["radius"]).max())
    balls["tallest"] = max(_LEAST_HEIGHT, (balls["up"] + balls["radius"]).max())
    balls["note"] = [_product(walk) for walk in weights.to_dict("records")]
    balls["level"] = _PATH_TOP - _depth((weights["rights"] + weights["lefts"]).to_numpy())
    shown = balls.iloc[[*range(len(balls)), featured]].assign(frame=range(len(balls) + 1))
    return shown.drop(columns=["rights", "lefts", "right_ratio", "left_ratio"]).assign(pile=_PILES[shown["pays"]])


def paths_table(walks: Sequence[rl.Episode], n_states: int, featured: int) -> pd.DataFrame:
    """Each frame's walk, running down the page. A long one is drawn in strides of several steps."""
    paths = []
    for frame, walk in enumerate([*walks, walks[featured]]):
        places = np.array([*walk.states, n_states if walk.states[-1] else -1]) + 1
        steps = np.rint(np.linspace(0, len(walk), min(len(walk), _MOST_STRIDES) + 1)).astype(int)
        levels = _PATH_TOP - _depth(np.array(len(walk))) * steps / len(walk)
        paths.append([np.full(len(steps), frame), places[steps] / (n_states + 1), levels])
    return pd.DataFrame(np.hstack(paths).T, columns=["frame", "place", "level"])


def states_table(n_states: int, policy: float, behaviour: float, title: str) -> pd.DataFrame:
    """The walk's states and ends. Above each end stands the ratio of a step towards it."""
    chances = (1 - policy, 1 - behaviour, "← ratio {}"), (policy, behaviour, "ratio {} →")
    left, right = (f"policy {p:.2g} ÷ behaviour {b:.2g}\n{way.format(_exactly(p / b))}" for p, b, way in chances)
    columns = {
        "label": ["0", *rl.RandomWalk(n_states).state_names, "+1"],
        "ratio": [left, *[""] * n_states, right],
    }
    return pd.DataFrame(columns).assign(place=np.linspace(0, 1, n_states + 2), title=title)


def piles_table(weights: pd.DataFrame) -> pd.DataFrame:
    """What each pile holds in each frame."""
    rows = []
    for pays, place in enumerate(_PILES):
        is_in = (weights["pays"] == pays).to_numpy()
        so_far = zip(np.cumsum(is_in), np.cumsum(is_in * weights["weight"].to_numpy()), strict=True)
        texts = [f"{count(walks, 'walk')} paid {pays}\nweighing {amount(total)} in all" for walks, total in so_far]
        rows += [(frame, place, text) for frame, text in enumerate([*texts, texts[-1]])]
    return pd.DataFrame(rows, columns=["frame", "place", "text"])


def weights_chart(balls: Table, paths: Table, states: Table, piles: Table) -> alt.LayerChart:
    x = alt.X("place:Q", axis=None).scale(domain=[0, 1], padding=14)
    y = alt.Y("level:Q", axis=None).scale(domain=[0, 1])
    floor = alt.YDatum(0, axis=None)
    pixels = f"min(0.21 * width / datum.half_width, {_PILE_TOP} * height / datum.tallest)"
    across, up = alt.ExprRef(f"datum.across * {pixels}"), alt.ExprRef(f"-datum.up * {pixels}")
    ball: dict[str, Any] = {
        "size": alt.ExprRef(f"pow(2 * datum.radius * {pixels}, 2)"),
        "xOffset": across,
        "yOffset": up,
        "opacity": alt.ExprRef("datum.is_heavy ? 1 : 0.35"),
    }
    resting = Chart(balls).encode(alt.X("pile:Q", axis=None), floor, color=in_hue(MONTE_CARLO))
    leaving = resting.transform_filter(IN_FRAME).encode(alt.X("pays:Q", axis=None), y)
    under = Chart(piles).transform_filter(IN_FRAME).encode(x, floor, text="text:N", color=in_hue())
    inwards: dict[str, Any] = {
        "align": alt.ExprRef("datum.pays ? 'right' : 'left'"),
        "dx": alt.ExprRef("datum.pays ? -22 : 22"),
    }
    chart = layered(
        resting.transform_filter(f"datum.frame <= {NOW} && datum.frame < {WALKS}").mark_circle(**ball),
        Chart(paths)
        .transform_filter(IN_FRAME)
        .mark_line(strokeWidth=2, strokeJoin="round")
        .encode(x, y, order=alt.Order("level:Q"), color=in_hue(MONTE_CARLO)),
        leaving.mark_rule(strokeDash=DOTTED, strokeWidth=1.5, x2Offset=across, y2Offset=up).encode(
            x2="pile:Q", y2=alt.datum(0)
        ),
        leaving.mark_text(dy=12, fontWeight=600, **inwards).encode(text="note:N"),
        under.mark_text(baseline="top", dy=6, lineBreak="\n"),
        *_walk(Chart(states).encode(x, alt.YDatum(_STATES, axis=None), color=in_hue())),
        heading(states),
    )
    return scrubbed(chart, WALKS + 1)


def _walk(places: alt.Chart) -> list[alt.Chart]:
    places = places.transform_joinaggregate(places="count()").transform_calculate(is_end="datum.place % 1 == 0")
    named = "datum.is_end || width / datum.places >= 24"
    node: dict[str, Any] = {
        "shape": alt.ExprRef("datum.is_end ? 'square' : 'circle'"),
        "size": alt.ExprRef(f"{named} ? 560 : 10"),
    }
    outwards: dict[str, Any] = {
        "align": alt.ExprRef("datum.place ? 'right' : 'left'"),
        "dx": alt.ExprRef("datum.place ? 12 : -12"),
    }
    return [
        places.mark_line(strokeWidth=1),
        places.mark_point(fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.2, **node).encode(order="is_end:Q"),
        places.mark_text(text=alt.ExprRef(f"{named} ? datum.label : ''")),
        places.transform_filter("datum.is_end").mark_text(dy=-40, lineBreak="\n", **outwards).encode(text="ratio:N"),
    ]


def _depth(steps: Floats) -> Floats:
    return np.minimum(_LONGEST_FALL * steps, _PATH_TOP - _PATH_BOTTOM)


def _exactly(ratio: float) -> Fraction:
    """A rounded ratio, raised to a power, would not give the weight that is written beside it."""
    return Fraction(ratio).limit_denominator(100)


def _product(walk: dict[Any, Any]) -> str:
    factors = []
    for way in ("right", "left"):
        ratio, times = _exactly(walk[f"{way}_ratio"]), int(walk[f"{way}s"])
        base = str(ratio) if ratio.denominator == 1 else f"({ratio})"
        factors += [base + str(times).translate(_RAISED) * (times > 1)] * (times > 0)
    return f"weight {' × '.join(factors)} ≈ {amount(walk['weight'])}"


def _heaped(radii: Floats) -> Floats:
    """(balls, 2): each falls in turn, and rests on the floor or on others, as low and as near the middle as it can."""
    centres = np.zeros((len(radii), 2))
    for k, radius in enumerate(radii):
        tried = np.linspace(-1, 1, 81) * max(_HALF_WIDTH - radius, 0)
        room = (radii[:k] + radius) ** 2 - (tried[:, None] - centres[:k, 0]) ** 2
        heights = np.where(room > 0, centres[:k, 1] + np.sqrt(np.abs(room)), 0).max(axis=1, initial=radius)
        best = np.argmin(heights + _SLOPE * np.abs(tried))
        centres[k] = tried[best], heights[best]
    return centres
