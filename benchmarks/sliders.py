"""How quickly the pages answer.

python -m benchmarks.sliders [PAGE OR LINK ...]    from a key press to the painted charts, beside the last release
python -m benchmarks.sliders --all                 the same for the first slider of every tab that the release has
python -m benchmarks.sliders --tour                the frames a second of each tour stop while its scrubber is dragged
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import MAIN_PAGES, ROOT, Server, chromium, new_page, serve, settle, streamlit_run
from benchmarks.release import VERSION, links_to_tabs, release_checkout
from benchmarks.report import print_table
from rlcore.ui.settings import Settings
from rlcore.ui.site import address_of, page_named

SLIDERS = "[data-testid=stSlider] input[type=range]:enabled"

# Resolves to the time from the key press to the frame after the run has ended and the charts have stopped changing.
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
    const heard = () => {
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
    page.goto(url)
    settle(page)
    page.wait_for_timeout(500)
    return page


def press(page: Page, slider: Locator, key: str) -> float:
    slider.focus()
    page.evaluate(_STOPWATCH)
    page.keyboard.press(key)
    return float(page.evaluate("window.lap"))


def arrows(slider: Locator) -> tuple[str, str, int]:
    """The arrow key towards the slider's further end, the opposite key, and the number of steps to that end."""
    low, high, step = (float(slider.get_attribute(name) or 1) for name in ("min", "max", "step"))
    below, above = round((float(slider.input_value()) - low) / step), round((high - float(slider.input_value())) / step)
    return ("ArrowRight", "ArrowLeft", above) if above >= below else ("ArrowLeft", "ArrowRight", below)


def key_in_link(page: Page, slider: Locator) -> str:
    """It is found by moving the slider one step and back, which also warms the page up."""
    away, back, _ = arrows(slider)
    before = set(parse_qsl(urlsplit(page.url).query))
    press(page, slider, away)
    changed = before ^ set(parse_qsl(urlsplit(page.url).query))
    press(page, slider, back)
    return min(changed)[0]


def visible_sliders(page: Page) -> dict[str, Locator]:
    """By their keys in the link, since labels differ between releases."""
    return {key_in_link(page, slider): slider for slider in page.locator(SLIDERS).all() if slider.is_visible()}


def time_steps(sides: Sequence[tuple[Page, Locator]], rounds: int) -> list[float]:
    """Each side's median time for a step. Every timed step reaches a new setting, so its result is not cached."""
    moves = [(page, slider, *arrows(slider)) for page, slider in sides]
    steps = min(rounds + 1, *(room for *_, room in moves))
    laps = [[press(page, slider, away) for page, slider, away, _, _ in moves] for _ in range(steps)]
    for page, slider, _, back, _ in moves * steps:
        press(page, slider, back)
    return np.median(laps[1:], axis=0).tolist() if steps > 1 else []


def slider_rows(
    browser: Browser, servers: Sequence[Server], links: Sequence[str], rounds: int, most: int | None
) -> Iterator[list[str]]:
    ratios = []
    for link in links:
        with opened(browser, servers[0].url(link)) as today, opened(browser, servers[1].url(link)) as released:
            ours, theirs = visible_sliders(today), visible_sliders(released)
            for key in [key for key in ours if key in theirs][:most]:
                if times := time_steps([(today, ours[key]), (released, theirs[key])], rounds):
                    ratios.append(times[0] / times[1])
                    yield [f"`{link[:90]}`", f"`{key}`", *(f"{time:.0f}" for time in times), f"{ratios[-1]:.2f}×"]
    yield ["Mean", "", "", "", f"{np.mean(ratios):.2f}×"]


def frame_rates(browser: Browser, server: Server) -> Iterator[tuple[str, str]]:
    tour = page_named("start")
    for stop in tour.tabs:
        with opened(browser, server.url(address_of(tour, Settings.tab.at(stop.name)))) as page:
            scrubber = page.locator(".st-key-scrubber input")
            if scrubber.count():
                yield stop.label, f"{np.median([scrubber.evaluate(_DRAG) for _ in range(3)]):.0f}"


@contextmanager
def serve_warm(folder: Path) -> Iterator[Server]:
    subprocess.run([sys.executable, "-m", "rlcore.warm_up"], cwd=folder, check=True)
    with serve(streamlit_run(folder / "app.py"), folder) as server:
        yield server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("links", nargs="*", default=MAIN_PAGES)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--tour", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with serve_warm(ROOT) as today, chromium() as browser:
        if options.tour:
            print_table(["Tour stop", "Frames a second"], frame_rates(browser, today))
            return
        with release_checkout() as release, serve_warm(release) as released:
            tabs = [link for links in links_to_tabs(release).values() for link in links]
            links, most = (tabs, 1) if options.all else (options.links, None)
            rows = slider_rows(browser, [today, released], links, options.rounds, most)
            print_table(["Page", "Slider", "ms", f"Release {VERSION}, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
