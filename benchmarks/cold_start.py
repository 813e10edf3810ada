"""A new server with no kernel compiled, side by side with the last release.

python -m benchmarks.cold_start visit                  the server's CPU time for one visit
python -m benchmarks.cold_start charts [PAGE ...]      the time from starting the server to a page's first chart
"""

import argparse
import compileall
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import CHART, MAIN_PAGES, ROOT, Server, chromium, new_page, serve, settle, streamlit_run
from benchmarks.release import VERSION, links_to_tabs, release_checkout
from benchmarks.report import print_table


@contextmanager
def serve_cold(folder: Path) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as cache,
        serve(streamlit_run(folder / "app.py"), folder, {"NUMBA_CACHE_DIR": cache}) as server,
    ):
        yield server


def wait_for_a_chart(page: Page) -> None:
    page.wait_for_function("marks => document.querySelector(marks)", arg=f"{CHART} .role-mark path")


def seconds_to_first_chart(browser: Browser, folder: Path, name: str) -> float:
    with new_page(browser) as page:
        started = time.perf_counter()
        with serve_cold(folder) as server:
            page.goto(server.url(name))
            wait_for_a_chart(page)
            return time.perf_counter() - started


def cpu_seconds(browser: Browser, folder: Path, links: Sequence[str]) -> list[float]:
    """The server's total after the tour has opened, and after the links too. Both include compiling ahead."""
    totals = []
    with new_page(browser) as page, serve_cold(folder) as server:
        for part in (["start"], links):
            for link in part:
                page.goto(server.url(link))
                wait_for_a_chart(page)
                settle(page)
            server.wait_until_idle()
            totals.append(server.cpu_seconds())
    return totals


def row(name: str, today: float, released: float) -> list[str]:
    return [name, f"{today:.1f}", f"{released:.1f}", f"{today / released:.2f}×"]


def visit_rows(browser: Browser, release: Path) -> Iterator[list[str]]:
    links = [*links_to_tabs(release)["start"][1:], *MAIN_PAGES]
    totals = [cpu_seconds(browser, folder, links) for folder in (ROOT, release)]
    yield from map(row, ["Opening the tour", "The whole tour and the four main pages"], *totals)


def chart_rows(browser: Browser, release: Path, names: Sequence[str], rounds: int) -> Iterator[list[str]]:
    for name in names:
        times = [[seconds_to_first_chart(browser, folder, name) for folder in (ROOT, release)] for _ in range(rounds)]
        yield row(f"`{name}`", *np.median(times, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["visit", "charts"])
    parser.add_argument("pages", nargs="*", default=["start", *MAIN_PAGES])
    parser.add_argument("--rounds", type=int, default=3, help="for charts")
    options = parser.parse_args()
    with release_checkout() as release, chromium() as browser:
        for folder in (ROOT, release):  # so that neither side has bytecode that the other lacks
            compileall.compile_dir(folder / "rlcore", quiet=1)
        if options.part == "visit":
            print_table(["Visit", "CPU, s", f"Release {VERSION}, s", "Ratio"], visit_rows(browser, release))
        else:
            rows = chart_rows(browser, release, options.pages, options.rounds)
            print_table(["Page", "First chart, s", f"Release {VERSION}, s", "Ratio"], rows)


if __name__ == "__main__":
    main()
