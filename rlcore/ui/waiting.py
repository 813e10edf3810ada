"""The limits on a visitor's jobs, and what the visitor is told while they run."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import streamlit as st

import rlcore as rl
from rlcore.engine.compiler import is_compiling
from rlcore.ui.components import source

# The largest job takes a few seconds and about 50 MB, so that a class can share a small server.
MAX_WORK = 1e9
MAX_NUMBERS = 6e6
# Community Cloud gives an app two cores at most, although the app can see all of its host's.
_THREADS = 2
_QUIET_SECONDS = 0.4


class Progress(NamedTuple):
    done: float = 0.0
    ahead: int = 0  # jobs whose turn comes first


class Wait(NamedTuple):
    since: float
    show: Callable[[Progress], None] = lambda progress: None


_wait: ContextVar[Wait] = ContextVar("wait")
_views_under_way: set[Wait] = set()
_last_view_ended = math.inf


def current_wait() -> Wait:
    return _wait.get(Wait(time.monotonic()))


def idle_seconds() -> float:
    """How long it is since the server last worked on a view. It is zero until the first view has ended."""
    return 0 if _views_under_way else max(0, time.monotonic() - _last_view_ended)


@contextmanager
def visitors_job() -> Iterator[None]:
    """Run a view's calls under the site's limits, with a progress bar if they take a while."""
    global _last_view_ended
    slot, since, shown = st.container(key="progress").empty(), time.monotonic(), False

    def show(progress: Progress) -> None:
        nonlocal shown
        if time.monotonic() - since > _QUIET_SECONDS:
            if not shown:
                st.html(f"<style>{source('waiting.css')}</style>")
            slot.progress(progress.done, _reason(progress))
            shown = True

    token = _wait.set(wait := Wait(since, show))
    _views_under_way.add(wait)
    try:
        with rl.supervised(max_work=MAX_WORK, max_numbers=MAX_NUMBERS, threads=_THREADS):
            yield
    finally:
        _last_view_ended = time.monotonic()
        _views_under_way.remove(wait)
        _wait.reset(token)
        if shown:
            slot.empty()


def _reason(progress: Progress) -> str:
    if progress.ahead:
        return f"Large jobs take turns: {progress.ahead} ahead of yours. Fewer runs would be quicker."
    if is_compiling() and not progress.done:
        return "A new server compiles each method once. This takes a few seconds…"
    return "Learning…"
