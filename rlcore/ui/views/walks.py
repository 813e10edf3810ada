"""The pictures that pages of prediction methods share."""

from collections.abc import Callable, Sequence
from typing import Any

import rlcore as rl
from rlcore.charts.learning import error_curves, estimates
from rlcore.charts.palette import hues_of
from rlcore.charts.parts import Span
from rlcore.charts.walk import walk_strip
from rlcore.tables.learning import error_table, estimates_table, frame_episodes, walk_table
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.words import count, short


def walk_picture(walk: rl.RandomWalk) -> Picture:
    note = f"Start in the middle and step at random. The right end pays {short(walk.right_reward)}."
    note = "Step at random. Each end leads back to the middle." if walk.continuing else note
    table = Call("places", walk_table, walk)
    chart = Call("walk_chart", walk_strip, table.as_argument, note, walk.continuing)
    return Picture(chart, "The random walk: its states and its two ends")


def estimates_picture(
    comparison: Call[rl.Comparison],
    state_names: Sequence[str],
    span: Span,
    unit: str = "Episodes",
    stretch: int = 1,
    draw: Callable[..., Any] = estimates,
) -> Picture:
    table, hues = Call("values", estimates_table, comparison.as_argument, list(state_names)), _hues(comparison)
    titles = [
        f"Estimates after {count(done * stretch, unit.lower().removesuffix('s'))}" for done in _frames(comparison)
    ]
    chart = Call("values_chart", draw, table.as_argument, hues, span, titles)
    return Picture(chart, "Each method's estimates beside the true values")


def learning_scrubber(
    comparison: Call[rl.Comparison], unit: str = "Episodes", stretch: int = 1, early: bool = True
) -> Scrubber:
    """For the estimates and the error. Where there are no episodes, `stretch` steps stand for one."""
    frames = _frames(comparison)
    start = -(-len(frames) // 4) if early else -1  # early on, the methods differ most plainly
    return Scrubber(f"{unit} learned from", [f"{done * stretch:,}" for done in frames], start)


def error_picture(comparison: Call[rl.Comparison], span: Span, unit: str = "Episodes", stretch: int = 1) -> Picture:
    table = Call("errors", error_table, comparison.as_argument, stretch)
    chart = Call(
        "error_chart", error_curves, table.as_argument, _hues(comparison), span, len(_frames(comparison)), across=unit
    )
    return Picture(chart, "Each method's error as it learns")


def _hues(comparison: Call[rl.Comparison]) -> dict[str, str]:
    return hues_of(*(summary.method for summary in comparison.result.summaries))


def _frames(comparison: Call[rl.Comparison]) -> list[int]:
    return frame_episodes(len(comparison.result.steps) - 1).tolist()
