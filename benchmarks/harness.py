"""A real server and a real Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
HOST = "127.0.0.1"
LAPTOP, PHONE, PROJECTOR = (1366, 768), (390, 844), (1280, 720)
CHART = "[data-testid=stVegaLiteChart] :is(svg, canvas)"
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
PATIENCE_MS = 30_000


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def url(self, page: str = "") -> str:
        return f"http://{HOST}:{self.port}/{page.removeprefix('start')}"


def streamlit_run(script: Path = ROOT / "app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.address", HOST]


@contextmanager
def serve(command: Sequence[str] = (), cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        port = probe.getsockname()[1]
    arguments = [*(command or streamlit_run()), "--server.port", str(port), "--server.headless", "true"]
    with subprocess.Popen(arguments, cwd=cwd, env={**os.environ, **(env or {})}, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {arguments}")
                time.sleep(0.02)
            yield Server(port, process.pid)
        finally:
            for child in psutil.Process(process.pid).children() if process.poll() is None else ():
                child.kill()  # the background compiler
            process.kill()


@contextmanager
def serve_script(source: str, *options: str) -> Iterator[Server]:
    """A small app to compare with, under the lab's configuration."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "other.py")
        script.write_text(source)
        with serve([*streamlit_run(script), *options]) as server:
            yield server


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one in $CHROMIUM or on the PATH, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def new_page(browser: Browser, size: tuple[int, int] = LAPTOP, **options: Any) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
    page.set_default_timeout(PATIENCE_MS)
    return page


def settle(page: Page) -> None:
    """Wait until the script has finished and every chart is drawn."""
    page.wait_for_selector("h1, [data-testid=stSlider]")
    page.wait_for_selector(IDLE)
    page.wait_for_function(
        """() => !document.querySelector('[data-testid=stSkeleton]') &&
        [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].every(c => c.querySelector('svg, canvas'))"""
    )
