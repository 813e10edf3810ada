"""The limits on a visitor's job, its progress bar, and how it gives way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

import rlcore as rl

# A few seconds and about 50 MB, so that a class can share a small server.
MAX_WORK = 1e9
MAX_NUMBERS = 6e6
# An agent's episodes can run far longer than the size limit assumed.
MAX_SECONDS = 60
_QUIET_SECONDS = 0.4
_REDRAW_SECONDS = 0.1


@contextmanager
def visitors_job() -> Iterator[None]:
    """Drawing the bar is also where Streamlit stops the job if a control has changed."""
    slot, started = st.container(key="progress").empty(), time.monotonic()
    due = started + _QUIET_SECONDS

    def show(done: float) -> None:
        nonlocal due
        if (now := time.monotonic()) - started > MAX_SECONDS:
            raise rl.TooLargeError(f"This job ran past {MAX_SECONDS} seconds. Reduce the runs or episodes.")
        if now >= due:
            slot.progress(done, "Learning…")
            due = now + _REDRAW_SECONDS

    try:
        with rl.supervised(show, max_work=MAX_WORK, max_numbers=MAX_NUMBERS):
            yield
    finally:
        if due > started + _QUIET_SECONDS:
            slot.empty()
