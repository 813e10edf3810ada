"""Splitting a kernel's work into short pieces, because Ctrl-C takes effect only when it returns to Python."""

import math
from collections.abc import Iterator

from rlcore.engine.jobs import WORK_BETWEEN_PAUSES, pause


def pieces(episodes: int, work: float) -> Iterator[range]:
    """Ranges of the episodes, in order, with a pause after each."""
    count = min(episodes, math.ceil(work / WORK_BETWEEN_PAUSES))
    for k in range(count):
        yield range(episodes * k // count, episodes * (k + 1) // count)
        pause()
