"""What a real server must live through."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from benchmarks.client import Client
from benchmarks.harness import IDLE, PATIENCE_MS, serve, streamlit_run
from rlcore.ui.site import page_named

# A job that lasts as long as it is wanted, and says so in a file.
ENDLESS = """
import time
from pathlib import Path
import streamlit as st
from rlcore.engine.jobs import in_blocks, require_size
from rlcore.ui.calls import Call
from rlcore.ui.waiting import visitors_job

def job(name):
    require_size(work=5e8, reduce="runs")
    (running := Path(name)).touch()
    try:
        while True:
            time.sleep(0.02)
            list(in_blocks(len, 1, work=0, numbers=0))
    finally:
        running.unlink()

st.title("Jobs")
if name := st.text_input("Job"):
    with visitors_job():
        Call("result", job, name).result
"""


def until(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_a_wait_is_explained_and_ends_with_a_change_or_with_stop(open_link, tmp_path):
    def ask(page, name):
        page.get_by_role("textbox").fill(name)
        page.get_by_role("textbox").press("Enter")

    (tmp_path / "jobs.py").write_text(ENDLESS)
    with serve(streamlit_run(tmp_path / "jobs.py")) as server:
        first, second = open_link(server.url()), open_link(server.url())
        ask(first, str(tmp_path / "one"))
        first.get_by_text("Learning…").wait_for()
        ask(second, str(tmp_path / "two"))
        second.get_by_text("1 ahead of yours").wait_for()
        ask(first, "")
        second.get_by_text("Learning…").wait_for()
        assert not (tmp_path / "one").exists()
        expect(first.get_by_role("progressbar")).to_be_hidden()
        second.get_by_role("button", name="Stop").click()
        second.wait_for_selector(IDLE)
        expect(second.get_by_role("progressbar")).to_be_hidden()
        until(lambda: not (tmp_path / "two").exists())


async def visit_quickly(server, times):
    for _ in range(times):
        async with Client.connection(server) as socket:
            answer = await Client(socket).open("start", tab=page_named("start").tabs[0].name)
            assert answer.content
            assert not answer.errors


def run_alone(visits):
    """Playwright keeps an event loop running on this thread."""
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, asyncio.wait_for(visits, 120)).result()


def test_many_quick_visits_under_a_macs_limit_on_open_files():
    with serve(["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *streamlit_run()]) as server:
        run_alone(visit_quickly(server, 100))


def test_a_new_server_compiles_ahead_after_its_first_view(open_link, tmp_path):
    with serve(env={"NUMBA_CACHE_DIR": str(tmp_path)}) as server:
        open_link(server.url())
        until(lambda: list(tmp_path.rglob("*q_learning*.nbi")))
