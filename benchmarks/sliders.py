"""From a key press on a slider to the painted charts, in turns with release 0.1.2 and with a page of one slider.
Then the frames a second of each tour stop while its scrubber is dragged.

python -m benchmarks.sliders [--large] [--rounds N] [--release CHECKOUT] [PAGE ...]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import LAPTOP, ROOT, Server, chromium, new_page, serve, serve_script, settle, streamlit_run
from benchmarks.report import print_table
from benchmarks.site_map import LARGEST_MAP, page_named
from rlcore.ui.settings import Settings
from rlcore.ui.site import address_of

RELEASE = "d66b7f3"
SLIDERS = "[data-testid=stSlider] input[type=range]:enabled"
_EMPTY_PAGE = "import streamlit as st\nst.slider('Slider', 0, 10_000)"
# The release has these too.
FIRST_VIEWS = (
    "random_walk",
    "sweep",
    "cliff",
    "bias_variance",
    "one_episode",
    "traces",
    "who_wins",
    "endless",
    "your_map",
)
OTHER_VIEWS = (
    "random_walk?walk_tab=Step+sizes",
    "random_walk?walk_tab=Batch",
    "random_walk?walk_states=51&walk_episodes=500&walk_runs=200",
    "sweep?sweep_tab=Heat+map",
    "sweep?sweep_tab=Learning+curves",
    "sweep?sweep_states=51&sweep_runs=500",
    "cliff?cliff_tab=Inside+the+agents",
    "cliff?cliff_tab=Training+or+greedy",
    "cliff?cliff_tab=Sweeps",
    "cliff?cliff_episodes=2000&cliff_runs=200",
    "bias_variance?bias_tab=By+episode",
    "bias_variance?bias_tab=By+episode&bias_states=19&bias_runs=500",
    "bias_variance?bias_tab=Targets",
    "one_episode?episode_states=31&episode_steps=500&episode_right_method=Accumulating+TD(λ)",
    "one_episode?episode_tab=Your+replay",
    "traces?traces_tab=Traces",
    "traces?traces_tab=Forward+and+backward",
    "endless?endless_tab=Never+ending",
    "your_map?map_runs=20&map_map=" + quote(LARGEST_MAP),
)

_HEAR_SERVER = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    this.onHeard ?? this.addEventListener('message', this.onHeard = () => window.heard?.());
    return send.call(this, data);
};"""
# Resolves to the time from the key press to the frame after the server's last message or the last change to a chart.
_STOPWATCH = """() => { window.lap = new Promise((resolve, reject) => {
    let pressed, painted, quiet;
    addEventListener('keydown', event => { pressed = event.timeStamp }, {once: true, capture: true});
    setTimeout(() => reject('The page did not answer'), 60000);
    const app = document.querySelector('[data-testid=stApp]');
    const finish = () => {
        if (app.dataset.testScriptState !== 'notRunning') return quiet = setTimeout(finish, 300);
        observer.disconnect();
        resolve(painted - pressed);
    };
    window.heard = () => {
        requestAnimationFrame(() => setTimeout(() => { painted = performance.now() }));
        clearTimeout(quiet);
        quiet = setTimeout(finish, 300);
    };
    const counts = change => change.attributeName === 'data-test-script-state' ||
        change.target.parentElement?.closest('[data-testid=stVegaLiteChart]');
    const observer = new MutationObserver(changes => changes.some(counts) && heard());
    observer.observe(app, {subtree: true, childList: true, attributes: true, characterData: true});
}) }"""
# Moves the scrubber on every frame, to and fro. Resolves to the frames a second in which a chart changed.
_DRAG = """async input => {
    const started = performance.now(), last = Number(input.max);
    let moves = 0, drawn = 0, changed = false;
    const observer = new MutationObserver(() => { changed = true });
    observer.observe(document.querySelector('.st-key-pictures'), {subtree: true, childList: true, attributes: true});
    while (performance.now() - started < 2000) {
        input.value = Math.abs(last - ++moves % (2 * last));
        input.dispatchEvent(new Event('input'));
        await new Promise(requestAnimationFrame);
        [drawn, changed] = [drawn + changed, false];
    }
    observer.disconnect();
    return 1000 * drawn / (performance.now() - started);
}"""


def opened(browser: Browser, url: str) -> Page:
    page = new_page(browser)
    page.add_init_script(_HEAR_SERVER)
    page.goto(url)
    settle(page)
    page.wait_for_timeout(500)
    return page


def press(page: Page, slider: Locator, key: str) -> float:
    slider.focus()
    page.evaluate(_STOPWATCH)
    page.keyboard.press(key)
    return float(page.evaluate("window.lap"))


def nudge(page: Page, slider: Locator) -> tuple[float, str]:
    """Time one step away from the current setting, and then step back. Also gives the slider's key in the link."""
    at_end = float(slider.input_value()) >= float(slider.get_attribute("max") or 0)
    away, back = ("ArrowLeft", "ArrowRight") if at_end else ("ArrowRight", "ArrowLeft")
    before = set(parse_qsl(urlsplit(page.url).query))
    time = press(page, slider, away)
    changed = before ^ set(parse_qsl(urlsplit(page.url).query))
    press(page, slider, back)
    return time, min(changed)[0]


def first_screen_sliders(page: Page) -> dict[str, Locator]:
    """By their keys in the link, since labels differ between releases."""
    visible = [slider for slider in page.locator(SLIDERS).all() if slider.is_visible()]
    return {nudge(page, each)[1]: each for each in visible if (box := each.bounding_box()) and box["y"] < LAPTOP[1]}


def compare(pages: list[Page], empty: Page, rounds: int, most: int | None) -> dict[str, list[float]]:
    """For each slider that both pages have: its median time on each, and the empty page's."""
    sliders = [first_screen_sliders(page) for page in pages]
    times: dict[str, list[list[float]]] = {key: [] for key in [key for key in sliders[0] if key in sliders[1]][:most]}
    for _ in range(rounds):
        for page in pages:
            for button in page.get_by_role("button", name="New sample").all():  # so that no result is in the cache
                button.dispatch_event("click")
            page.wait_for_timeout(700)
            settle(page)
        for key, laps in times.items():
            lap = [nudge(page, found[key])[0] for page, found in zip(pages, sliders, strict=True)]
            laps.append([*lap, press(empty, empty.locator(SLIDERS), "ArrowRight")])
    return {key: np.median(laps, axis=0).tolist() for key, laps in times.items()}


def slider_rows(
    browser: Browser, servers: list[Server], empty: Page, links: Sequence[str], rounds: int, most: int | None
) -> Iterator[list[str]]:
    ratios = []
    for link in links:
        with opened(browser, servers[0].url(link)) as today, opened(browser, servers[1].url(link)) as released:
            for key, times in compare([today, released], empty, rounds, most).items():
                ratios.append(times[0] / times[1])
                yield [f"`{link[:90]}`", f"`{key}`", *(f"{time:.0f}" for time in times), f"{ratios[-1]:.2f}×"]
    yield ["Mean", "", "", "", "", f"{np.mean(ratios):.2f}×"]


def frame_rates(browser: Browser, server: Server) -> Iterator[tuple[str, str]]:
    tour = page_named("start")
    for stop in tour.tabs:
        with opened(browser, server.url(address_of(tour, Settings.tab.at(stop.label)))) as page:
            scrubber = page.locator(".st-key-scrubber input")
            yield stop.label, f"{np.median([scrubber.evaluate(_DRAG) for _ in range(3)]):.0f}"


@contextmanager
def release_checkout() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "--output", f"{folder}/release.zip", RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(f"{folder}/release.zip", folder)
        yield Path(folder)


@contextmanager
def serve_warm(folder: Path) -> Iterator[Server]:
    subprocess.run([sys.executable, "-m", "rlcore.warm_up"], cwd=folder, check=True)
    with serve(streamlit_run(folder / "app.py"), folder) as server:
        yield server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", default=FIRST_VIEWS)
    parser.add_argument("--large", action="store_true", help="the first slider of other tabs and of large settings")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--release", type=Path, help="a checkout of the release, which saves compiling it again")
    options = parser.parse_args()
    links, most = (OTHER_VIEWS, 1) if options.large else (options.links, None)
    with ExitStack() as stack:
        folders = ROOT, options.release or stack.enter_context(release_checkout())
        servers = [stack.enter_context(serve_warm(folder)) for folder in folders]
        browser = stack.enter_context(chromium())
        empty = opened(browser, stack.enter_context(serve_script(_EMPTY_PAGE)).url())
        print_table(
            ["Page", "Slider", "ms", "Release, ms", "Empty page, ms", "Against the release"],
            slider_rows(browser, servers, empty, links, options.rounds, most),
        )
        if not options.large:
            print_table(["Tour stop", "Frames a second"], frame_rates(browser, servers[0]))


if __name__ == "__main__":
    main()
