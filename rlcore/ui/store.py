"""The results that all visitors share, and the jobs that are still making them."""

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
from rlcore.ui.waiting import Progress, current_wait

T = TypeVar("T")

# Results are kept on two shelves, so that one visitor's few big ones cannot push out the many that a class shares.
_SHELF_BYTES, _BIG_BYTES = 24e6, 5e5
_BYTES_PER_ENTRY = 10_000  # the Python objects around its arrays
# Large jobs run one at a time. A job is large if it is long, or if it holds many numbers at once.
_LONG_WORK, _MANY_NUMBERS = 1.5e8, 3e5
# An agent's episodes can run far longer than expected, so a job's seconds of computing are counted too.
_LONG_SECONDS, MAX_SECONDS = 5, 60
_POLL_SECONDS = 0.25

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
    """A job has a thread of its own, so that it carries on for the others when the visitor who began it leaves."""

    def __init__(self, code: str, work: Callable[[], Any]) -> None:
        self.code, self.waiting, self.progress = code, 0, Progress()
        # The later jobs of a view keep the place of its first, so that few views are half finished at once.
        self._asked = current_wait().since, time.monotonic()
        self._is_large = self._is_long = self._has_turn = False
        thread = ThreadPoolExecutor(1)
        self.future = thread.submit(copy_context().run, self._run, work)
        thread.shutdown(wait=False)

    def _run(self, work: Callable[[], Any]) -> Any:
        try:
            with rl.supervised(self._report, on_size=self._sized):
                result = work()
            size = min(_bytes_of(result) + len(self.code) + _BYTES_PER_ENTRY, _SHELF_BYTES)
            with _changed:
                _shelves[size > _BIG_BYTES][self.code] = result, size
            return result
        finally:
            self._leave()

    def _sized(self, work: float, numbers: float) -> None:
        if work > _LONG_WORK or numbers > _MANY_NUMBERS:
            self._take_turn(is_long=work > _LONG_WORK)

    def _report(self, done: float) -> None:
        self.progress = Progress(done)
        self._stop_if_unwanted()
        if time.thread_time() > _LONG_SECONDS:
            self._take_turn(is_long=True)
        if time.thread_time() > MAX_SECONDS:
            raise rl.TooLargeError(f"This job ran past {MAX_SECONDS} seconds. Reduce the runs or episodes.")

    def _take_turn(self, is_long: bool) -> None:
        with _changed:
            self._is_large, self._is_long = True, self._is_long or is_long
            if self._has_turn:
                return
            while ahead := sum(self._is_behind(other) for other in _jobs.values()):
                self.progress = self.progress._replace(ahead=ahead)
                _changed.wait(_POLL_SECONDS)
                self._stop_if_unwanted()
            self._has_turn, self.progress = True, self.progress._replace(ahead=0)

    def _is_behind(self, other: "_Job") -> bool:
        """Short jobs go before long ones, and otherwise the first to ask goes first."""
        is_earlier = (other._is_long, other._asked) < (self._is_long, self._asked)
        return other._has_turn or (other._is_large and is_earlier)

    def _stop_if_unwanted(self) -> None:
        with _changed:
            if not self.waiting:
                self._leave()  # now, so that nobody joins a job that is stopping
                raise CancelledError

    def _leave(self) -> None:
        with _changed:
            if _jobs.get(self.code) is self:
                del _jobs[self.code]
            if self._is_large:
                _changed.notify_all()


def _own(result: Any) -> Any:
    """Visitors share a table's memory until one of them writes to it, and pandas then makes a copy."""
    return result.copy(deep=False) if isinstance(result, pd.DataFrame) else result


def _bytes_of(result: Any) -> int:
    arrays: list[pickle.PickleBuffer] = []  # so that arrays are measured without being copied
    return len(pickle.dumps(result, 5, buffer_callback=arrays.append)) + sum(array.raw().nbytes for array in arrays)
