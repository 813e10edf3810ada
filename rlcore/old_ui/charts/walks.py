"""The pictures that the random-walk pages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.experiments.predict import Summary
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.canvas import Scrubber
from rlcore.old_ui.charts.diagram import Diagram
from rlcore.old_ui.charts.plot import CROSS, Plot
from rlcore.old_ui.charts.plot_spec import DASHED
from rlcore.old_ui.palette import hue_of
from rlcore.old_ui.text import bracketed, count, fixed, percent, short

SPREAD_NOTE = "Line: mean of the runs. Band: the middle half of them."

HISTOGRAM_HEIGHT = 350
_HISTOGRAM_BINS = 41


def draw_walk(walk: rl.RandomWalk) -> None:
    n, names = walk.n_states, walk.state_names
    diagram, x = Diagram(height=52, radius=13, across=n + 3, widest=70 * (n + 3)), (np.arange(n + 2) + 1) / (n + 3)
    tips = [f"{name}: true value {short(value, 3)}" for name, value in zip(names, walk.true_values(), strict=True)]
    diagram.nodes.add(x=x[1:-1], y=0.3, text=names, tip=tips)
    prizes = [short(walk.left_reward), f"+{short(walk.right_reward)}"]
    diagram.nodes.add(x=x[[0, -1]], y=0.3, shape="square", text=prizes, tip="The end, and its reward", opacity=0.25)
    if n <= 11:
        for side in (-1, 1):
            diagram.arrows.add(x=x[1:-1], y=0.3, x2=np.roll(x, -side)[1:-1], y2=0.3, aside=4.0, strokeWidth=1.0)
    text = f"Start in {names[walk.start]}, step at random, and get 1 at the right end"
    diagram.notes.add(x=0.5, y=0.82, text=text, fontSize=12)
    diagram.draw("The random walk: its states and its two ends")


def noise_reach(walk: rl.RandomWalk) -> float:
    """Roughly how far reward noise moves one return."""
    steps = min(float(walk.expected_steps()[walk.start]), 1 / max(1 - walk.gamma**2, 1e-9))
    return walk.reward_noise * steps**0.5


def value_axis(walk: rl.RandomWalk, initial: float, title: str = "Value") -> Axis:
    low, high = walk.value_range(initial)
    margin = 0.04 * (high - low) + noise_reach(walk) / 2
    return Axis(title, low - margin, high + margin)


def error_scale(walk: rl.RandomWalk, initial: float) -> float:
    """About the largest error short of divergence. It ignores the methods, so that axes hold still."""
    low, high = walk.value_range(initial)
    return high - low + noise_reach(walk)


def error_axis(walk: rl.RandomWalk, initial: float, episodes: int) -> Axis:
    scale = error_scale(walk, initial)
    return Axis("RMS error (log scale)", scale / 5 / max(episodes, 100) ** 0.5, 0.6 * scale, log=True)


def episode_axis(episodes: int) -> Axis:
    return Axis("Episodes", 0, episodes, format=",d", whole=True)


def mark_divergence(plot: Plot, x: float, hue: str, tip: str) -> None:
    plot.markers.add(x=x, y=plot.y.high, shape=CROSS, size=90, hue=hue, tip=tip)


def add_error_curve(
    plot: Plot, summary: Summary, label: str, x: Floats | None = None, *, spread: bool = False, **style: Any
) -> None:
    """The mean error by episode. It stops, at a cross, where the first run diverges."""
    mean, style = summary.rmse.mean(axis=0), {"hue": hue_of(summary.method)} | style
    x = np.arange(len(mean), dtype=float) if x is None else x
    band = tuple(stats.quantiles(summary.rmse, (0.25, 0.75))) if spread else None
    plot.line(label, x, mean, band=band, label=label, **style)
    if summary.diverged:
        share = f"{percent(summary.diverged)} of runs"
        mark_divergence(plot, x[np.isinf(mean).argmax()], style["hue"], f"{label}: {share} diverged")
        plot.label(plot.x.high, plot.y.high, f"{label}\n✕ diverged", style["hue"])


def panel_axis(names: Sequence[str], panels: int = 2) -> tuple[Axis, list[Floats]]:
    """One axis that holds the states once for each panel, and each panel's positions on it."""
    gap = [" "] * max(1, len(names) // 8)
    labels = [*names, *gap] * panels
    positions = [np.arange(len(names), dtype=float) + panel * (len(names) + len(gap)) for panel in range(panels)]
    return Axis.of_labels("State", labels[: -len(gap)]), positions


def draw_estimates(
    walk: rl.RandomWalk, summaries: Sequence[Summary], initial: float, height: int = 270, stretch: int | None = None
) -> None:
    """The methods' estimates side by side against the truth, with a scrubber over the episodes.

    On a continuing walk, `stretch` is the number of steps that stand for an episode.
    """
    # The scrubber counts percent, since a range that followed the Episodes slider would rebuild the chart.
    percents = np.arange(101)
    shown = percents * (summaries[0].rmse.shape[1] - 1) // 100
    axis, positions = panel_axis(walk.state_names, len(summaries))
    note = "Dashed: true values. Dots: mean of the runs. Band: ± 1 s.d."
    plot = Plot(axis, value_axis(walk, initial), note=note, height=height)
    amounts = [count(done * stretch, "step") if stretch else count(done, "episode") for done in shown]
    plot.heading([f"Estimates after {amount}" for amount in amounts], since=percents, until=percents + 1)
    for summary, x in zip(summaries, positions, strict=True):
        method, mean, sd = summary.method, summary.moments.mean[shown], np.sqrt(summary.moments.variance[shown])
        hue = hue_of(method)
        plot.line(method.name, x, mean, band=(mean - sd, mean + sd), dot=45 if len(x) < 20 else 12, hue=hue)
        plot.line("True value", x, summary.moments.truth, dash=DASHED, strokeWidth=1.4)
        corner = {"x": x[0] - 0.4, "y": plot.y.high, "align": "left", "fontWeight": 600, "hue": hue}
        plot.texts.add(text=method.name, dy=8, limit=0.42, **corner)
        if summary.diverged:
            plot.texts.add(text="✕ diverged", dy=24, since=np.isnan(mean[:, 0]).argmax(), **corner)
    plot.draw("Each method's estimates beside the true values", Scrubber("% of learning", 100, 100))


def draw_histogram(
    samples: Floats, moments: stats.Moments, axis: Axis, hue: str, title: str, name: str, top: float = 0.5
) -> None:
    """`moments` are of one quantity. Samples beyond the axis are counted in its end bars."""
    mean, truth = float(moments.mean), float(moments.truth)
    bias, variance, error = float(moments.bias), float(moments.variance), float(moments.mse)
    note = f"bias {bracketed(fixed(bias))}² + variance {fixed(variance, 4)} = error {fixed(error, 4)}"
    half = (axis.high - axis.low) / 54
    centres, shares = stats.histogram(samples, axis.low + 2 * half, axis.high - 2 * half, _HISTOGRAM_BINS)
    plot = Plot(axis, Axis("Share of runs", 0, top, format=".0%"), title, note, hue=hue, height=HISTOGRAM_HEIGHT)
    tips = [f"About {short(x, 2)}: {percent(share)} of runs" for x, share in zip(centres, shares, strict=True)]
    plot.bars(centres, shares, 0.9 * (centres[1] - centres[0]), hue=hue, tip=tips)
    for x, share in zip(centres[shares > top], shares[shares > top], strict=True):
        plot.texts.add(x=x, y=top, dy=38, text=f"↑ {percent(share)}", fontWeight=600)
    for side, beyond in ((0, samples < axis.low), (-1, samples > axis.high)):
        if beyond.any():
            place = {"x": centres[side], "y": min(shares[side], 0.35), "align": "right" if side else "left"}
            plot.texts.add(text=f"{percent(float(beyond.mean()))} beyond", dy=-9, **place)
    plot.upright(f"truth {short(truth, 3)}", truth)
    plot.upright(f"mean {short(mean, 3)}", mean, row=1, hue=hue, dash=0)
    plot.draw(name)
