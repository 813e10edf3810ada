"""How a job runs: its size limits, its blocks of runs, its threads and its progress."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from numba import config

MAX_RUNS = 1_000_000
MAX_EPISODES = 1_000_000
# Work is counted in steps of TD(0), a few nanoseconds each.
MAX_WORK = 2e10
MAX_NUMBERS = 6e7
_WORK_WORTH_A_THREAD = 200_000
_WORK_PER_BLOCK = 8_000_000
_NUMBERS_PER_BLOCK = 500_000
WORK_BETWEEN_PAUSES = 20_000_000
_SECONDS_BETWEEN_REPORTS = 0.1

T = TypeVar("T")


class TooLargeError(ValueError):
    """A job is past a size limit. The message says what to reduce."""


@dataclass(frozen=True)
class _Supervision:
    progress: Callable[[float], None] = lambda done: None
    max_work: float = MAX_WORK
    max_numbers: float = MAX_NUMBERS
    threads: int = min(8, config.NUMBA_NUM_THREADS)  # by default, the cores that this process may use
    on_size: Callable[[float, float], None] = lambda work, numbers: None


_supervision = ContextVar("supervision", default=_Supervision())  # noqa: B039 (it is frozen)
_on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)


@contextmanager
def supervised(
    progress: Callable[[float], None] | None = None,
    *,
    max_work: float | None = None,
    max_numbers: float | None = None,
    threads: int | None = None,
    on_size: Callable[[float, float], None] | None = None,
) -> Iterator[None]:
    """Run the jobs inside under other limits, or tell `progress` the share done.

    `on_size` is told the work and the numbers that a job needs before it takes them, and may keep it waiting.
    An exception from either function stops the job.
    """
    outer = _supervision.get()
    token = _supervision.set(
        _Supervision(
            progress or outer.progress,
            max_work or outer.max_work,
            max_numbers or outer.max_numbers,
            threads or outer.threads,
            on_size or outer.on_size,
        )
    )
    try:
        yield
    finally:
        _supervision.reset(token)


def require_size(*, reduce: str, work: float = 0, numbers: float = 0) -> None:
    """Refuse a job that would take too long or hold too many numbers at once."""
    limits = _supervision.get()
    for need, limit, unit in ((work, limits.max_work, "steps of work"), (numbers, limits.max_numbers, "numbers")):
        if need > limit:
            raise TooLargeError(
                f"This job is too large: about {need / 1e6:,.0f} million {unit}, "
                f"and the limit is {limit / 1e6:,.0f} million. Reduce the {reduce}."
            )
    limits.on_size(work, numbers)


def in_stages(stage: Callable[[int], T], count: int) -> list[T]:
    """Call stage(0), stage(1), ... and report their progress as that of one job."""
    outer = _supervision.get()
    results: list[T] = []

    def report(done: float) -> None:
        outer.progress((len(results) + done) / count)

    token = _supervision.set(replace(outer, progress=report))
    try:
        for index in range(count):
            results.append(stage(index))
    finally:
        _supervision.reset(token)
    return results


def in_blocks(do: Callable[[range], T], runs: int, *, work: float, numbers: float) -> Iterator[T]:
    """Yield do(block) for blocks of runs, in order. `work` and `numbers` are for all runs.

    Blocks are small, so that they hold little memory and a job can stop soon. They do not depend on the
    number of threads, so a sum over them is the same on any machine.
    """
    pairs = math.ceil(max(work / _WORK_PER_BLOCK, numbers / _NUMBERS_PER_BLOCK) / 2)
    count = 1 if work < _WORK_WORTH_A_THREAD and numbers < _NUMBERS_PER_BLOCK else min(runs, 2 * pairs)
    blocks = [range(runs * k // count, runs * (k + 1) // count) for k in range(count)]
    supervision, caller, done, stopped = _supervision.get(), threading.get_ident(), 0.0, False
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def on_pause() -> None:
        nonlocal due
        if stopped:
            raise CancelledError
        if threading.get_ident() == caller and time.monotonic() > due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            supervision.progress(done)

    def do_with_pauses(block: range) -> T:
        token = _on_pause.set(on_pause)
        try:
            return do(block)
        finally:
            _on_pause.reset(token)

    try:
        for block, result in zip(blocks, _map(do_with_pauses, blocks, supervision.threads), strict=True):
            supervision.progress(done := block.stop / runs)
            yield result
    finally:
        stopped = True


def pause() -> None:
    """A block calls this at least every WORK_BETWEEN_PAUSES, on any thread. It raises if the job has been stopped."""
    _on_pause.get()()


def _map(do: Callable[[range], T], blocks: Sequence[range], threads: int) -> Iterator[T]:
    if threads == 1 or len(blocks) == 1:
        yield from map(do, blocks)
        return
    # A pool for each job: in a shared one, a visitor's small job would queue behind a large one.
    pool = ThreadPoolExecutor(threads - 1)
    try:
        later, own = iter(blocks), {}
        begun: deque[tuple[range, Future[T]]] = deque()
        for block in blocks:
            # Only a few ahead, or results would pile up whenever a thread is held back.
            begun += [(each, pool.submit(do, each)) for each in islice(later, 4 * threads - len(begun))]
            future = begun[0][1]
            # Rather than sleep until its next result is ready, this thread takes blocks too.
            for other, queued in begun:
                if not future.done() and other not in own and queued.cancel():
                    own[other] = do(other)
            begun.popleft()
            yield own.pop(block) if future.cancelled() else future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
