"""Sentences that compare prediction methods, computed from their paired runs."""

from collections.abc import Sequence

import numpy as np

from rlcore import stats
from rlcore.arrays import Floats
from rlcore.experiments.predict import Summary
from rlcore.ui.text import named
from rlcore.words import count, fixed, listed, percent


def lowest(names: Sequence[str], scores: Floats, measure: str = "RMS error", decimals: int = 3) -> str:
    """Who has the lower score, from (runs, contenders) or one exact row. A diverged one does not compete."""
    means = scores.mean(axis=0)
    ranked = [index for index in np.argsort(means, kind="stable") if np.isfinite(means[index])]
    if not ranked:
        return "every method has runs that diverged"
    who, shown = [names[index] for index in ranked], [fixed(means[index], decimals) for index in ranked]
    if len(ranked) == 1:
        return f"the {measure} of {who[0]} is {shown[0]}"
    is_clear = len(scores) == 1 or stats.clear_sign(scores[:, ranked[1]] - scores[:, ranked[0]])
    if is_clear and shown[0] != shown[1]:
        most = "lower" if len(ranked) == 2 else "lowest"
        return f"{who[0]} has the {most} {measure}, {shown[0]} against {shown[1]} for {who[1]}"
    return f"there is no clear difference in {measure} between {who[0]} ({shown[0]}) and {who[1]} ({shown[1]})"


def divergences(names: Sequence[str], summaries: Sequence[Summary]) -> str:
    parts = [
        f"{name} diverged in {percent(summary.diverged)} of runs"
        for name, summary in zip(names, summaries, strict=True)
        if summary.diverged
    ]
    return f" {listed(parts)}." if parts else ""


def at_the_end(
    summaries: Sequence[Summary], names: Sequence[str] = (), when: str = "", measure: str = "RMS error"
) -> str:
    names = names or [named(summary.method) for summary in summaries]
    finals = np.stack([summary.rmse[:, -1] for summary in summaries], axis=1)
    when = when or f"After {count(summaries[0].rmse.shape[1] - 1, 'episode')}"
    return f"{when}, {lowest(names, finals, measure)}.{divergences(names, summaries)}"
