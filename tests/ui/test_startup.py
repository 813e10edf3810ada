import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from streamlit.testing.v1 import AppTest

from rlcore.ui import startup, waiting

# This prints each kernel that the pages compile after the opening jobs have run.
OPEN_THE_MAIN_PAGES = """
from numba.core import event
from rlcore.ui.site import page_named
from rlcore.warm_up import opening_jobs
from tests.ui.visits import visit
for job in opening_jobs():
    job()
with event.install_recorder("numba:compile") as compiled:
    for stop in page_named("start").tabs:
        visit("start", tab=stop.name)
    for name in ("random_walk", "sweep", "cliff", "bias_variance"):
        visit(name)
print([each.data["dispatcher"] for _, each in compiled.buffer if each.is_start])
"""


def test_the_tour_and_the_main_pages_open_on_kernels_that_are_compiled_ahead(tmp_path):
    printed = subprocess.check_output(
        [sys.executable, "-c", OPEN_THE_MAIN_PAGES],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        text=True,
    )
    assert printed == "[]\n"


def test_each_job_of_compiling_ahead_waits_for_a_lull(monkeypatch):
    idle, done = iter([0, 1.5, 2, 0.5, 9]), []
    monkeypatch.setattr(startup, "idle_seconds", idle.__next__)
    monkeypatch.setattr(startup, "time", SimpleNamespace(sleep=done.append))
    monkeypatch.setattr(startup, "opening_jobs", lambda: [lambda: done.append("one"), lambda: done.append("two")])
    startup._compile_ahead()
    assert done == [2, 0.5, "one", 1.5, "two"]


def test_a_server_is_idle_only_after_its_first_view_and_between_views(monkeypatch):
    def view():
        import streamlit as st

        from rlcore.ui import waiting

        with waiting.visitors_job():
            waiting.time.now += 10
            st.session_state.idle = waiting.idle_seconds()

    clock = SimpleNamespace(now=100, monotonic=lambda: clock.now)
    monkeypatch.setattr(waiting, "time", clock)
    monkeypatch.setattr(waiting, "_last_view_ended", math.inf)
    assert waiting.idle_seconds() == 0
    for _ in range(2):
        assert AppTest.from_function(view).run(timeout=60).session_state.idle == 0
        clock.now += 3
        assert waiting.idle_seconds() == 3
