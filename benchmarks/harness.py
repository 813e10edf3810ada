"""A real server and a real Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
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
MAIN_PAGES = ("random_walk", "sweep", "cliff", "bias_variance")
_IDLE_SECONDS, _IDLE_SHARE = 3, 0.05


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def url(self, page: str = "") -> str:
        return f"http://{HOST}:{self.port}/{page.removeprefix('start')}"

    def cpu_seconds(self) -> float:
        """With that of its child processes, in which release 0.2.0 compiles."""
        process = psutil.Process(self.pid)
        total = sum(process.cpu_times()[:4])  # its own time, and that of the children that have ended
        for child in process.children():
            with suppress(psutil.NoSuchProcess):
                total += sum(child.cpu_times()[:2])
        return total

    def wait_until_idle(self) -> None:
        """Until it has all but stopped computing, for longer than it pauses before compiling ahead."""
        while True:
            before = self.cpu_seconds()
            time.sleep(_IDLE_SECONDS)
            if (
                abs(self.cpu_seconds() - before) < _IDLE_SHARE * _IDLE_SECONDS
                and not psutil.Process(self.pid).children()
            ):
                return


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
                child.kill()  # release 0.2.0's compiler
            process.kill()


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
