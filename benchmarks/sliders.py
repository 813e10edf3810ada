"""From a key press on a slider to the painted charts, beside a page that holds only a slider.

python -m benchmarks.sliders [--large] [PAGE ...]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import LAPTOP, Server, chromium, new_page, serve, serve_script, settle
from benchmarks.report import print_table
from benchmarks.site_map import LARGEST_MAP
from rlcore.ui.navigation import TITLES
from rlcore.warm_up import warm_up

Times = dict[str, list[list[float]]]

ROUNDS = 9
SLIDERS = "[data-testid=stSlider] input[type=range]:enabled"
_EMPTY_PAGE = "import streamlit as st\nst.slider('Slider', 0, 10_000)"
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


def timed_page(browser: Browser) -> Page:
    page = new_page(browser)
    page.add_init_script(_HEAR_SERVER)
    return page


def press(page: Page, slider: Locator, key: str) -> float:
    slider.focus()
    page.evaluate(_STOPWATCH)
    page.keyboard.press(key)
    return float(page.evaluate("window.lap"))


def nudge(page: Page, slider: Locator) -> float:
    """Time one step away from the current setting, and then step back."""
    at_end = float(slider.input_value()) >= float(slider.get_attribute("max") or 0)
    away, back = ("ArrowLeft", "ArrowRight") if at_end else ("ArrowRight", "ArrowLeft")
    time = press(page, slider, away)
    press(page, slider, back)
    return time


def first_screen_sliders(page: Page) -> list[Locator]:
    return [
        slider
        for slider in page.locator(SLIDERS).all()
        if slider.is_visible() and (box := slider.bounding_box()) and box["y"] < LAPTOP[1]
    ]


def measure(browser: Browser, server: Server, bare: list[Page], link: str, most: int | None) -> Times:
    """For each slider and round: its time, and those of the empty pages just before it."""
    page = timed_page(browser)
    times: Times = defaultdict(list)
    page.goto(server.url(link))
    settle(page)
    for _ in range(ROUNDS):
        for button in page.get_by_role("button", name="New sample").all():  # so that no result is in the cache
            button.dispatch_event("click")
        page.wait_for_timeout(500)
        settle(page)
        for slider in first_screen_sliders(page)[:most]:
            others = [press(other, other.locator(SLIDERS), "ArrowRight") for other in bare]
            times[slider.get_attribute("aria-label") or ""].append([nudge(page, slider), *others])
    page.close()
    return times


def rows(link: str, times: Times) -> Iterator[list[str]]:
    """The machine's speed drifts, so each page is set against the empty pages of its own minute."""
    if not times:
        return
    _, stock, tuned = np.median(list(times.values()), axis=(0, 1))
    for label, rounds in times.items():
        time = np.median(rounds, axis=0)[0]
        yield [f"`{link[:90]}`", label, f"{time:.0f}", f"{stock:.0f}", f"{time / stock:.1f}×", f"{time / tuned:.1f}×"]


def _open(browser: Browser, server: Server) -> Page:
    page = timed_page(browser)
    page.goto(server.url())
    settle(page)
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", default=list(TITLES))
    parser.add_argument("--large", action="store_true", help="the first slider of other tabs and of large settings")
    options = parser.parse_args()
    links, most = (OTHER_VIEWS, 1) if options.large else (options.links, None)
    warm_up()
    with (
        serve() as server,
        serve_script(_EMPTY_PAGE) as stock,
        serve_script(_EMPTY_PAGE, "--runner.postScriptGC", "false") as tuned,
        chromium() as browser,
    ):
        bare = [_open(browser, stock), _open(browser, tuned)]
        table = [row for link in links for row in rows(link, measure(browser, server, bare, link, most))]
    print_table(["Page", "Slider", "ms", "Empty page, ms", "Ratio", "Without GC"], table)


if __name__ == "__main__":
    main()
