"""The verdict on a race between Monte Carlo and TD, and its sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import hue_of
from rlcore.ui.text import coloured
from rlcore.words import listed

MONTE_CARLO, TD = 0, 1
_CLEARLY = 1.25  # times as much


class Verdict(NamedTuple):
    """A method is MONTE_CARLO or TD."""

    leaders: list[int]  # each that is clearly ahead, in turn
    is_caught_up: bool  # the last of them is no longer ahead at the end
    diverged: list[int]
    # These two are judged at the frame that the view opens on.
    more_scattered: int | None
    held_back: int | None  # further off on average, on the side of its first guess


def opening_frame(frames: int) -> int:
    """Early on, the methods differ most plainly."""
    return min(frames // 3, frames - 2) or 1


def race_verdict(
    comparison: rl.Comparison, stretches: pd.DataFrame, shapes: Sequence[pd.Series], scored: Sequence[int] = ()
) -> Verdict:
    """`shapes` are the methods' rows of `shapes_table` at the opening frame, and `scored` is as it is there."""
    rounding = 1e-6 * max(shape["offset"] for shape in shapes)

    def larger(measure: str) -> int | None:
        return next(
            (k for k in (MONTE_CARLO, TD) if shapes[k][measure] > _CLEARLY * shapes[1 - k][measure] + rounding), None
        )

    after, held_back = int(shapes[0]["after"]), larger("offset")
    if held_back is not None:
        bias, shape = comparison.summaries[held_back].moments.bias[:, list(scored) or slice(None)], shapes[held_back]
        if bias[0] @ bias[after] <= 0 or shape["offset"] < shape["scatter"] / 2:
            held_back = None
    diverged = [index for index, summary in enumerate(comparison.summaries) if summary.diverged]
    is_caught_up = len(stretches) > 0 and stretches["until"].iloc[-1] < comparison.episodes[-1]
    return Verdict(stretches["leader"].tolist(), bool(is_caught_up), diverged, larger("scatter"), held_back)


def who_leads(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.diverged:
        return f"At this step size, some runs of {listed(names[index] for index in verdict.diverged)} diverge."
    if not verdict.leaders:
        return "Neither is clearly ahead."
    first, last = verdict.leaders[0], verdict.leaders[-1]
    until = f", until {names[1 - last]} catches up" * verdict.is_caught_up
    if len(verdict.leaders) == 1:
        return f"{names[first]} does{until}."
    if first == last or until:
        return "They take turns in front."
    return f"{names[first]} does at first, and {names[last]} later."


def race_title(verdict: Verdict, methods: Sequence[rl.Method]) -> str:
    if not verdict.leaders:
        return "Some runs diverge" if verdict.diverged else "No clear leader"
    if len(verdict.leaders) + verdict.is_caught_up > 2:
        return "They take turns"
    if verdict.is_caught_up:
        return f"{plain_name(methods[1 - verdict.leaders[-1]])} catches up"
    return f"{plain_name(methods[verdict.leaders[-1]])} {'leads' if len(verdict.leaders) == 1 else 'overtakes'}"


def plain_name(method: rl.Method) -> str:
    return method.short_name.removeprefix("Batch ").removesuffix("(0)")


def coloured_names(methods: Sequence[rl.Method]) -> list[str]:
    return [coloured(plain_name(method), hue_of(method)) for method in methods]


def early_causes(verdict: Verdict, methods: Sequence[rl.Method], guesses_count: bool) -> str:
    """To follow `who_leads`. `guesses_count` is whether TD's targets hold any estimate."""
    monte_carlo, td = coloured_names(methods)
    causes: dict[tuple[str, int | None], str] = {
        ("scatter", MONTE_CARLO): f"{monte_carlo}'s learners scatter more, because they follow whole returns.",
        ("scatter", TD): f"{td}'s learners scatter more.",
        ("held", MONTE_CARLO): f"{monte_carlo} stays nearer to its first guess.",
        ("held", TD): f"{td} learns from its own guesses, which holds it near its first guess.",
    }
    if not guesses_count:
        causes["held", TD] = f"{td} stays nearer to its first guess."
    seen = [causes.get(("scatter", verdict.more_scattered)), causes.get(("held", verdict.held_back))]
    why = " ".join(filter(None, seen))
    return f" Early on, {why}" if why else ""
