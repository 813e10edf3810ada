"""Visitors who ask at the same time. Each is a thread, and each job stays unfinished until it is let go."""

import threading
import time
import uuid
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

import numpy as np
import pandas as pd
import pytest

import rlcore as rl
from rlcore.engine.jobs import in_blocks, require_size
from rlcore.ui import store, waiting

LARGE, MEDIUM, MANY_NUMBERS = 5e8, 5e7, 1e6
news = threading.Condition()  # a job has started, or a visitor has been told something


class MovedOnError(Exception):
    """As Streamlit ends a run."""


class Job:
    def __init__(self, work=0, numbers=0):
        self.code, self.size = str(uuid.uuid4()), {"work": work, "numbers": numbers}
        self.starts, self.let_go = 0, threading.Event()

    def __call__(self):
        require_size(**self.size, reduce="runs")
        with news:
            self.starts += 1
            news.notify_all()
        while not self.let_go.wait(0.005):
            list(in_blocks(len, 1, work=0, numbers=0))  # which reports progress, so that the job can be stopped
        return self.code


class Visitor:
    def __init__(self, *jobs):
        self.told, self.has_moved_on = [], False
        self.results = ThreadPoolExecutor(1).submit(self._ask, jobs).result
        until(lambda: self.told)

    def _ask(self, jobs):
        waiting._wait.set(waiting.Wait(time.monotonic(), self._show))
        return [store.computed_once(job.code, lambda job=job: job) for job in jobs]

    def _show(self, progress):
        if self.has_moved_on:
            raise MovedOnError
        with news:
            self.told.append(progress)
            news.notify_all()

    def move_on(self):
        self.has_moved_on = True
        with pytest.raises(MovedOnError):
            self.results(10)


def until(condition):
    with news:
        assert news.wait_for(condition, 10)


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(store, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(store, "MAX_SECONDS", 1)
    yield
    assert not wait([job.future for job in list(store._jobs.values())], 10).not_done


def test_one_job_serves_all_who_ask_even_if_the_first_leaves():
    job = Job(LARGE)
    first, *others = [Visitor(job) for _ in range(10)]
    first.move_on()
    job.let_go.set()
    assert [visitor.results(10) for visitor in others] == [[job.code]] * 9
    assert store.computed_once(job.code, pytest.fail) == job.code
    assert job.starts == 1


def test_large_jobs_take_turns_and_smaller_ones_pass_them():
    jobs = [Job(LARGE) for _ in range(3)]
    visitors = [Visitor(job) for job in jobs]
    until(lambda: [visitor.told[-1].ahead for visitor in visitors] == [0, 1, 2])
    assert "2 ahead of yours" in waiting._reason(visitors[2].told[-1])
    for smaller in (Job(), Job(MEDIUM)):
        smaller.let_go.set()
        assert store.computed_once(smaller.code, lambda job=smaller: job) == smaller.code
    for k, job in enumerate(jobs):
        until(lambda job=job: job.starts)
        assert not any(later.starts for later in jobs[k + 1 :])
        job.let_go.set()
        assert visitors[k].results(10) == [job.code]


def test_a_short_job_that_holds_many_numbers_waits_only_for_the_large_job_that_is_running():
    running, long, short = Job(LARGE), Job(LARGE), Job(numbers=MANY_NUMBERS)
    visitors = Visitor(running), Visitor(long), Visitor(short)
    until(lambda: [visitor.told[-1].ahead for visitor in visitors] == [0, 2, 1])
    running.let_go.set()
    until(lambda: short.starts)
    assert not long.starts
    short.let_go.set()
    long.let_go.set()
    assert visitors[1].results(10) == [long.code]


def test_a_view_keeps_its_place_for_its_next_job():
    first, second, other, last = (Job(LARGE) for _ in range(4))
    visitors = Visitor(first, second), Visitor(other), Visitor(last)
    first.let_go.set()
    until(lambda: other.starts + second.starts and visitors[2].told[-1].ahead == 2 and second.code in store._jobs)
    other.let_go.set()
    until(lambda: second.starts)
    assert not last.starts
    second.let_go.set()
    last.let_go.set()


def test_a_job_that_nobody_wants_stops_whether_running_or_waiting():
    running, queued = Job(LARGE), Job(LARGE)
    visitors = Visitor(running), Visitor(queued)
    for visitor, job in ((visitors[1], queued), (visitors[0], running)):
        future = store._jobs[job.code].future
        visitor.move_on()
        assert isinstance(future.exception(10), CancelledError)
    assert not queued.starts
    running.let_go.set()
    assert store.computed_once(running.code, lambda: running) == running.code


def test_a_job_that_runs_far_past_its_size_takes_turns_and_is_refused_in_the_end(monkeypatch):
    monkeypatch.setattr(store, "_LONG_SECONDS", 0)
    large, misjudged = Job(LARGE), Job()
    visitors = Visitor(large), Visitor(misjudged)
    until(lambda: visitors[1].told[-1].ahead)
    monkeypatch.setattr(store, "MAX_SECONDS", 0)
    for visitor in visitors:
        with pytest.raises(rl.TooLargeError, match="ran past"):
            visitor.results(10)


def test_writing_to_a_table_changes_it_for_nobody_else():
    def table():
        return store.computed_once("a table", lambda: lambda: pd.DataFrame({"x": [1.0]}))

    for mine in (table(), table()):
        mine.loc[0, "x"] = mine["y"] = 2.0
    assert table().to_dict("list") == {"x": [1.0]}


def test_old_big_results_make_room_and_small_ones_stay():
    def is_kept(code):
        return store.computed_once(code, lambda: lambda: None) is not None

    sizes = {"small": 1000, "10 MB": 1_250_000, "another 10 MB": 1_250_000, "a third": 1_250_000}
    for code, size in sizes.items():
        store.computed_once(code, lambda size=size: lambda: {"values": np.empty(size)})
    assert [is_kept(code) for code in sizes] == [True, False, True, True]


def test_a_visitor_is_told_of_compiling_until_the_job_has_begun(monkeypatch):
    monkeypatch.setattr(waiting, "is_compiling", lambda: True)
    assert ["compiles" in waiting._reason(waiting.Progress(done)) for done in (0, 0.5)] == [True, False]
