"""From a key press on a slider to the painted charts, beside a page that holds only a slider.

python -m benchmarks.sliders [--large] [PAGE ...]
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import LAPTOP, ROOT, Server, chromium, new_page, serve, settle, streamlit_run
from benchmarks.report import print_table
from rlcore.ui.navigation import TITLES
from rlcore.warm_up import warm_up

ROUNDS = 5
SLIDERS = "[data-testid=stSlider] input[type=range]:enabled"
# Pages whose results do not depend on a seed, and the others' prefixes.
PREFIXES = {
    "start": "start",
    "random_walk": "walk",
    "sweep": "sweep",
    "cliff": "cliff",
    "bias_variance": "bias",
    "one_episode": "episode",
    "traces": "traces",
    "who_wins": "wins",
    "endless": "endless",
    "your_map": "map",
}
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
    "your_map?map_runs=20&map_map=" + "%0A".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "G"]),
)

# Resolves to the time from the key press to the frame after the last change to a chart or to the run state.
_STOPWATCH = """() => { window.lap = new Promise(resolve => {
    let pressed, painted, quiet, ran = false;
    addEventListener('keydown', event => { pressed = event.timeStamp }, {once: true, capture: true});
    const app = document.querySelector('[data-testid=stApp]');
    const observer = new MutationObserver(changes => {
        const inChart = change => (change.target.parentElement ?? app).closest('[data-testid=stVegaLiteChart]');
        const stateChanged = changes.some(change => change.attributeName === 'data-test-script-state');
        ran ||= stateChanged;
        if (!stateChanged && !changes.some(inChart)) return;
        requestAnimationFrame(() => setTimeout(() => { painted = performance.now() }));
        clearTimeout(quiet);
        if (ran && app.dataset.testScriptState === 'notRunning')
            quiet = setTimeout(() => { observer.disconnect(); resolve(painted - pressed) }, 400);
    });
    observer.observe(app, {subtree: true, childList: true, attributes: true, characterData: true});
}) }"""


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


def measure(browser: Browser, server: Server, empty: Page, link: str, most: int | None) -> Iterator[list[str]]:
    name = link.partition("?")[0]
    times: dict[str, list[tuple[float, float]]] = {}
    page = new_page(browser)
    for seed in range(1, ROUNDS + 1):  # a new seed, so that no result is in the cache
        page.goto(server.url(f"{link}{'&' if '?' in link else '?'}{PREFIXES[name]}_seed={seed}"))
        settle(page)
        page.wait_for_timeout(500)
        for slider in first_screen_sliders(page)[:most]:
            pair = nudge(page, slider), press(empty, empty.locator(SLIDERS), "ArrowRight")
            times.setdefault(slider.get_attribute("aria-label") or "", []).append(pair)
    page.close()
    for label, pairs in times.items():
        ours, theirs = np.median(pairs, axis=0)
        yield [f"`{link[:90]}`", label, f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.1f}×"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*", default=[name for name in TITLES if name in PREFIXES])
    parser.add_argument("--large", action="store_true", help="the first slider of other tabs and of large settings")
    options = parser.parse_args()
    links, most = (OTHER_VIEWS, 1) if options.large else (options.links, None)
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        # With the lab's own configuration, so that the comparison does not flatter the lab.
        shutil.copytree(ROOT / ".streamlit", Path(folder, ".streamlit"))
        script = Path(folder, "empty.py")
        script.write_text("import streamlit as st\nst.slider('Slider', 0, 10_000)\n")
        with serve() as server, serve(streamlit_run(script), Path(folder)) as bare, chromium() as browser:
            empty = new_page(browser)
            empty.goto(bare.url())
            settle(empty)
            rows = (row for link in links for row in measure(browser, server, empty, link, most))
            print_table(["Page", "Slider", "Lab, ms", "Empty page, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
