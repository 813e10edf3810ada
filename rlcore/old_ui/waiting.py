"""The limits on a visitor's job, its progress bar, and how it gives way."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rlcore as rl

# A few seconds and about 50 MB, so that a class can share a small server.
MAX_WORK = 1e9
MAX_NUMBERS = 6e6
# An agent's episodes can run far longer than the size limit assumed.
MAX_SECONDS = 60
_QUICK_WORK = 3e7
_SLOW = "job_is_slow"
_QUIET_SECONDS = 0.4
_REDRAW_SECONDS = 0.1


class _TooSlowForFragmentError(Exception):
    pass


class Runner:
    """Runs a tab as a fragment if its jobs are quick, and as part of the page if they are not.

    A fragment reruns faster, but Streamlit never interrupts one, so a long job there would not give way.
    """

    def __init__(self, progress: DeltaGenerator) -> None:
        self._progress = progress
        self._is_slow = st.session_state.pop(_SLOW, False)
        self._page_is_drawn = False

    def run(self, draw_tab: Callable[[], None]) -> None:
        place = st.fragment(self._run_quickly)(draw_tab)
        if self._is_slow:
            with place:
                draw_tab()

    def _run_quickly(self, draw_tab: Callable[[], None]) -> DeltaGenerator:
        """Beside a slow job the fragment stays, empty: Streamlit would drop a key press already on its way to it."""
        place = st.container()
        if not self._is_slow:
            try:
                with place:
                    draw_tab()
                return place
            except _TooSlowForFragmentError:
                st.session_state[_SLOW] = True
        if self._page_is_drawn:
            st.rerun()
        return place

    def finish(self) -> None:
        """Call last: a rerun before every control is drawn would drop the rest from the link."""
        self._page_is_drawn = True
        if st.session_state.get(_SLOW):
            st.rerun()

    @contextmanager
    def job(self) -> Iterator[None]:
        """Drawing the bar is also where Streamlit stops the job if a control has changed."""
        slot, started = self._progress.empty(), time.monotonic()
        due, slot_is_used = started + _QUIET_SECONDS, False

        def show(done: float) -> None:
            nonlocal due, slot_is_used
            if (now := time.monotonic()) - started > MAX_SECONDS:
                raise rl.TooLargeError(f"This job ran past {MAX_SECONDS} seconds. Reduce the runs or episodes.")
            if now >= due:
                slot.progress(done, "Learning…", width=320)
                due, slot_is_used = now + _REDRAW_SECONDS, True

        try:
            with rl.supervised(show, max_work=MAX_WORK if self._is_slow else _QUICK_WORK, max_numbers=MAX_NUMBERS):
                yield
        except rl.TooLargeError:
            if self._is_slow:
                raise
            raise _TooSlowForFragmentError from None
        finally:
            if slot_is_used:
                slot.empty()
