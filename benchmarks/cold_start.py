"""From starting a process with an empty numba cache to a page's first chart, beside a one-chart app.

Then the tour on such a server, for a visitor who spends a few seconds at each stop.

python -m benchmarks.cold_start [PAGE ...]
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager

import numpy as np
from playwright.sync_api import Browser

from benchmarks.harness import CHART, Server, chromium, new_page, serve, serve_script, settle
from benchmarks.report import print_table
from benchmarks.site_map import NAMES, page_named

ROUNDS, SECONDS_AT_A_STOP = 3, 10
_ONE_CHART = """import altair as alt, pandas as pd, streamlit as st
st.title("One chart")
st.altair_chart(alt.Chart(pd.DataFrame({"x": [0, 1], "y": [0, 1]})).mark_line().encode(x="x", y="y"))"""


def seconds_to_draw(browser: Browser, serving: AbstractContextManager[Server], name: str) -> list[float]:
    """To the first chart, and to the finished page."""
    page, started = new_page(browser), time.perf_counter()
    with serving as server:
        page.goto(server.url(name))
        if name == "practice":  # which opens on a question with no picture
            settle(page)
        else:
            page.wait_for_function("marks => document.querySelector(marks)", arg=f"{CHART} .role-mark path")
        first = time.perf_counter()
        settle(page)
        times = [first - started, time.perf_counter() - started]
    page.close()
    return times


def rows(browser: Browser) -> Iterator[list[str]]:
    for name in sys.argv[1:] or NAMES:
        rounds = []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as cache:
                ours = seconds_to_draw(browser, serve(env={"NUMBA_CACHE_DIR": cache}), name)
            rounds.append([*ours, seconds_to_draw(browser, serve_script(_ONE_CHART), "")[0]])
        first, whole, theirs = np.median(rounds, axis=0)
        yield [f"`{name}`", f"{first:.1f}", f"{whole:.1f}", f"{theirs:.1f}", f"{first / theirs:.1f}×"]


def tour(browser: Browser) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as cache, serve(env={"NUMBA_CACHE_DIR": cache}) as server:
        page = new_page(browser)
        page.goto(server.url())
        settle(page)
        for stop in page_named("start").tabs[1:]:
            time.sleep(SECONDS_AT_A_STOP)
            started = time.perf_counter()
            page.get_by_test_id("stBaseButton-primary").click()  # Next
            page.get_by_role("heading", name=stop.question).wait_for()
            settle(page)
            yield [stop.label, f"{time.perf_counter() - started:.1f}"]
        page.close()


if __name__ == "__main__":
    with chromium() as opened:
        print_table(["Page", "First chart, s", "Whole page, s", "One-chart app, s", "Ratio"], rows(opened))
        print_table(["Stop", "From Next to its picture, s"], tour(opened))
