"""Timing in turns, and printing Markdown tables."""

import time
from collections.abc import Callable, Iterable, Sequence

import numpy as np


def time_in_turns(*jobs: Callable[[int], object], rounds: int = 5) -> list[float]:
    """Each job's median time in milliseconds. They take turns, on a new seed each round, after one to compile."""
    times = np.empty((rounds + 1, len(jobs)))
    for seed, index in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[index](seed)
        times[seed, index] = time.perf_counter() - start
    return (1000 * np.median(times[1:], axis=0)).tolist()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
