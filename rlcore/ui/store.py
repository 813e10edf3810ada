"""The results that all visitors share, and the jobs that are still making them."""

import math
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, TypeVar

import pandas as pd
from cachetools import LRUCache

import rlcore as rl
from rlcore.ui.waiting import Progress, current_wait, views_under_way

T = TypeVar("T")

# Results are kept on two shelves, so that one visitor's few big ones cannot push out the many that a class shares.
_SHELF_BYTES, _BIG_BYTES = 24e6, 5e5
_BYTES_PER_ENTRY = 10_000  # the Python objects around its arrays
# An agent's episodes can run far longer than their size said. These count computing, and not waiting.
MAX_SECONDS, _LARGE_AFTER_SECONDS = 60, 5
# Small jobs run at once. The rest queue with others of about their length, so that a moment never waits for seconds.
_SMALL, _QUICK, _MEDIUM, _LARGE = range(4)
_MOST_WORK = {_SMALL: 1e7, _QUICK: 2e7, _MEDIUM: 1.5e8, _LARGE: math.inf}
_MOST_SMALL_NUMBERS = 2e5
_POLL_SECONDS, _GAP_POLL_SECONDS = 0.25, 0.01
_CROWD = 10  # views under way at once
_MOST_GIVEN_SECONDS = 0.2  # before each piece of work, so that a large job ends however busy the class is

_changed = threading.Condition()  # guards the shelves and the jobs
_shelves = [LRUCache[str, tuple[Any, float]](_SHELF_BYTES, getsizeof=lambda entry: entry[1]) for _ in range(2)]
_jobs: dict[str, "_Job"] = {}


def computed_once(code: str, prepare: Callable[[], Callable[[], T]]) -> T:
    """The result of `code`. `prepare` gets the job's arguments, which may be other jobs, and returns the job."""
    work: Callable[[], T] | None = None
    while True:
        with _changed:
            for shelf in _shelves:
                if code in shelf:
                    return _own(shelf[code][0])
            if work and code not in _jobs:
                _jobs[code] = _Job(code, work)
            if job := _jobs.get(code):
                job.waiting += 1
                break
        work = prepare()
    try:
        while not wait([job.future], _POLL_SECONDS).done:
            current_wait().show(job.progress)  # where Streamlit ends the wait if the visitor has moved on
        return _own(job.future.result())
    finally:
        with _changed:
            job.waiting -= 1


class _Job:
    """It has a thread of its own, so that it carries on for the others when the visitor who began it leaves."""

    def __init__(self, code: str, work: Callable[[], Any]) -> None:
        self.code, self.waiting, self.progress = code, 0, Progress()
        # A view with several jobs keeps its place, so that few views hold half of their results at once.
        self._asked = current_wait().since, time.monotonic()
        self._queue, self._has_turn = _SMALL, False
        thread = ThreadPoolExecutor(1)
        self.future = thread.submit(copy_context().run, self._run, work)
        thread.shutdown(wait=False)

    def _run(self, work: Callable[[], Any]) -> Any:
        try:
            with rl.supervised(self._report, on_size=self._sized, give_way=self._give_way):
                result = work()
            size = min(_bytes_of(result) + len(self.code) + _BYTES_PER_ENTRY, _SHELF_BYTES)
            with _changed:
                _shelves[size > _BIG_BYTES][self.code] = result, size
            return result
        finally:
            self._leave()

    def _sized(self, work: float, numbers: float) -> None:
        queue = next(queue for queue, most in _MOST_WORK.items() if work <= most)
        self._take_turn(queue if numbers <= _MOST_SMALL_NUMBERS else max(queue, _QUICK))

    def _report(self, done: float) -> None:
        self.progress = Progress(done)
        self._stop_if_unwanted()
        if time.thread_time() > _LARGE_AFTER_SECONDS:
            self._take_turn(_LARGE)
        if time.thread_time() > MAX_SECONDS:
            raise rl.TooLargeError(f"This job ran past {MAX_SECONDS} seconds. Reduce the runs or episodes.")

    def _give_way(self) -> None:
        """A large job mostly runs in the gaps between other visitors' views, as it would slow each one severalfold."""
        until = time.monotonic() + _MOST_GIVEN_SECONDS
        while self._queue == _LARGE and _is_a_small_view_under_way() and time.monotonic() < until:
            time.sleep(_GAP_POLL_SECONDS)

    def _take_turn(self, queue: int) -> None:
        if queue <= self._queue:
            return
        with _changed:
            self._queue, self._has_turn = queue, False
            _changed.notify_all()
            while ahead := sum(self._is_behind(other) for other in _jobs.values()):
                self.progress = self.progress._replace(ahead=ahead)
                _changed.wait(_POLL_SECONDS)
                self._stop_if_unwanted()
            self._has_turn, self.progress = True, self.progress._replace(ahead=0)

    def _is_behind(self, other: "_Job") -> bool:
        return other._queue == self._queue and (other._has_turn or other._asked < self._asked)

    def _stop_if_unwanted(self) -> None:
        with _changed:
            if not self.waiting:
                self._leave()  # now, so that nobody joins a job that is stopping
                raise CancelledError

    def _leave(self) -> None:
        with _changed:
            if _jobs.get(self.code) is self:
                del _jobs[self.code]
            if self._queue != _SMALL:
                _changed.notify_all()


def is_busy() -> bool:
    """With a crowd, or with a large job."""
    with _changed:
        return len(views_under_way) >= _CROWD or any(job._queue == _LARGE for job in _jobs.values())


def _is_a_small_view_under_way() -> bool:
    with _changed:
        return len(views_under_way) > sum(job.waiting for job in _jobs.values() if job._queue == _LARGE)


def _own(result: Any) -> Any:
    """Visitors share a result's memory. pandas copies a table's only for one who writes to it."""
    return result.copy(deep=False) if isinstance(result, pd.DataFrame) else result


def _bytes_of(result: Any) -> int:
    arrays: list[pickle.PickleBuffer] = []  # counted where they lie
    return len(pickle.dumps(result, 5, buffer_callback=arrays.append)) + sum(array.raw().nbytes for array in arrays)
