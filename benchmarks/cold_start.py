"""From starting a process with an empty numba cache to a page's drawn charts, beside a one-chart app.

python -m benchmarks.cold_start [PAGE ...]
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager

import numpy as np
from playwright.sync_api import Browser

from benchmarks.harness import Server, chromium, new_page, serve, serve_script, settle
from benchmarks.report import print_table
from benchmarks.site_map import NAMES

ROUNDS = 3
_ONE_CHART = """import altair as alt, pandas as pd, streamlit as st
st.title("One chart")
st.altair_chart(alt.Chart(pd.DataFrame({"x": [0, 1], "y": [0, 1]})).mark_line().encode(x="x", y="y"))"""


def seconds_to_draw(browser: Browser, serving: AbstractContextManager[Server], name: str) -> float:
    page, started = new_page(browser), time.perf_counter()
    with serving as server:
        page.goto(server.url(name))
        settle(page)
        elapsed = time.perf_counter() - started
    page.close()
    return elapsed


def rows(browser: Browser) -> Iterator[list[str]]:
    for name in sys.argv[1:] or NAMES:
        pairs = []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as cache:
                ours = seconds_to_draw(browser, serve(env={"NUMBA_CACHE_DIR": cache}), name)
            pairs.append((ours, seconds_to_draw(browser, serve_script(_ONE_CHART), "")))
        ours, theirs = np.median(pairs, axis=0)
        yield [f"`{name}`", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.1f}×"]


if __name__ == "__main__":
    with chromium() as opened:
        print_table(["Page", "Lab, s", "One-chart app, s", "Ratio"], rows(opened))
