"""Controls, picture and link agree, on a network that takes 150 ms each way."""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error as Missed
from playwright.sync_api import expect

from tests.browser.reading import eventually, go_to, open_from_menu, open_more, pictures, rest, screen, slider

BURSTS = int(os.environ.get("BURSTS", "6"))
PAGES = ("random_walk", "start", "bias_variance", "one_episode", "endless")
TD_ALPHA = "TD's step size"


@pytest.fixture
def agrees_with_its_link(open_link, slow_server):
    def check(page, story=""):
        rest(page)
        fresh = open_link(slow_server.direct.url(page.url.split("/", 3)[3]))
        rest(fresh, 0.3)
        assert screen(page) == screen(fresh), (story, page.url)
        assert page.url.split("/", 3)[3] == fresh.url.split("/", 3)[3], story
        expect(page.get_by_role("dialog")).to_have_count(0)
        fresh.close()

    return check


def test_a_slider_still_works_after_a_restart(open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url("random_walk?walk_states=7"))
    rest(page)
    before = pictures(page)
    slow_server.restart()
    rest(page)
    slider(page, TD_ALPHA).press("ArrowRight")
    eventually(page, lambda: pictures(page) != before)
    assert "walk_states=7" in page.url
    agrees_with_its_link(page)


def test_back_while_the_server_is_down_takes_effect_once_it_is_up(open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url("random_walk?walk_states=7"))
    slider(page, TD_ALPHA).press("ArrowRight")
    eventually(page, lambda: "walk_td_alpha" in page.url)
    slow_server.restart(meanwhile=page.go_back)
    agrees_with_its_link(page)
    assert page.url.endswith("?walk_states=7")


def test_back_returns_to_a_page_as_it_was_left(open_link, slow_server):
    page = open_link(slow_server.url("random_walk"))
    slider(page, TD_ALPHA).press("ArrowRight")
    rest(page)
    link, before = page.url, screen(page)
    open_from_menu(page, "endless")
    rest(page)
    page.go_back()
    rest(page)
    assert (page.url, screen(page)) == (link, before)


@pytest.mark.parametrize(
    ("start", "link", "answer"),
    [
        ("?start_stop=2", "In the lab:", "What does one episode change?"),
        ("?start_stop=3", "When does Monte Carlo win?", "When does Monte Carlo win?"),
        ("sweep?sweep_states=7", "Next:", "How does λ relate to n?"),
    ],
    ids=["to defaults", "from the index", "to another tab"],
)
def test_one_back_undoes_a_link(start, link, answer, open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url(start))
    rest(page)
    before, entries = (page.url, screen(page)), page.evaluate("history.length")
    page.get_by_role("link", name=link).click()
    agrees_with_its_link(page)
    expect(page.get_by_role("heading", level=1, name=answer)).to_be_in_viewport()
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    rest(page)
    assert (page.url, screen(page)) == before


def test_back_undoes_a_preset_and_forward_redoes_it(open_link, slow_server):
    page = open_link(slow_server.url("random_walk?walk_gamma=0.9&walk_td_alpha=0.12"))
    rest(page)
    before = screen(page)
    page.get_by_role("button", name="What if rewards are noisy?").click()
    rest(page)
    after = screen(page)
    assert after != before
    for go, expected in ((page.go_back, before), (page.go_forward, after)):
        go()
        rest(page)
        assert screen(page) == expected


@pytest.mark.parametrize("start", ["", "?walk_td_alpha=0.5"], ids=["a slider that stays", "one that the preset moves"])
def test_a_key_press_that_crosses_a_preset_does_not_undo_it(start, open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url(f"random_walk{start}"))
    rest(page)
    page.get_by_role("button", name="What if rewards are noisy?").click()
    slider(page, TD_ALPHA).press("ArrowRight")
    agrees_with_its_link(page)
    assert "walk_noise=0.5" in page.url


def test_quick_tab_clicks_end_on_the_last(open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url("random_walk"))
    # The last is new: Streamlit ignores a click on a tab that a late answer to an earlier click has just selected.
    for label in ("Step size", "Who learns", "Step size", "Who learns", "Step size", "Same data"):
        page.get_by_role("tab", name=label).click()
        page.wait_for_timeout(120)
    agrees_with_its_link(page)
    assert page.url.endswith("walk_tab=batch")


def test_a_control_that_depends_on_another_agrees_with_the_link(open_link, slow_server, agrees_with_its_link):
    page = open_link(slow_server.url("bias_variance?bias_tab=Targets"))
    open_more(page)
    rest(page)
    for _ in range(2):
        slider(page, "States").press("ArrowRight")
    eventually(page, lambda: "bias_states=9" in page.url)
    page.get_by_text("More settings").click()  # a fresh visit has it closed
    agrees_with_its_link(page)


def test_links_keep_the_page_embedded(open_link, slow_server):
    page = open_link(slow_server.url("random_walk?embed=true&embed_options=dark_theme"))
    for action in (
        lambda: slider(page, TD_ALPHA).press("ArrowRight"),
        page.get_by_role("link", name="Next:").click,
        page.get_by_role("tab", name="Same data").click,
        page.get_by_role("link", name="Next:").click,
    ):
        before = page.url
        action()
        rest(page)
        assert page.url != before
        assert page.url.count("embed=true") == page.url.count("embed_options=dark_theme") == 1


def act(page, rng, server):
    """One quick action. If it misses, as the page changes under it, another is tried."""

    def any_of(selector):
        found = page.locator(selector).filter(visible=True)
        return found.nth(int(rng.random() * found.count()))

    quick = {"timeout": 400, "force": True}
    actions = {
        "slider": lambda: any_of("[data-testid=stSlider] input").press(
            rng.choice(["ArrowLeft", "ArrowRight"]), timeout=400
        ),
        "tab": lambda: any_of("[role=tab]").click(**quick),
        "preset": lambda: any_of(".st-key-questions button").click(**quick),
        "button": lambda: any_of("button:has-text('Reset'), button:has-text('New sample')").click(**quick),
        "menu": lambda: open_from_menu(page, rng.choice(PAGES), timeout=1000),
        "link": lambda: any_of(".lab-link").click(**quick),
        "back": lambda: page.evaluate("navigation.canGoBack && history.back()"),
        "forward": lambda: page.evaluate("history.forward()"),
        "drop": server.drop_connections,
    }
    while True:
        [name] = rng.choices(list(actions), weights=[6, 3, 3, 1, 2, 1, 3, 1, 0.5])
        with suppress(Missed):
            actions[name]()
            page.wait_for_timeout(pause := rng.choice([0, 30, 100, 200, 350]))
            return name, pause


def test_after_each_burst_the_screen_equals_a_fresh_visit(open_link, slow_server, agrees_with_its_link):
    page, passed_through = open_link(slow_server.url(PAGES[-1])), set()
    page.on("framenavigated", lambda frame: passed_through.add(frame.url))
    for burst in range(BURSTS):
        go_to(page, PAGES[burst % len(PAGES)])  # left to chance, the bursts may all stay on one page
        rng = random.Random(burst)
        story = [act(page, rng, slow_server) for _ in range(rng.randint(3, 8))]
        if burst % 6 == 3:
            slow_server.restart()
            story += ["restart", *(act(page, rng, slow_server) for _ in range(3))]
        page.keyboard.press("Escape")  # a menu that was left open
        agrees_with_its_link(page, (burst, story))
    # Where a burst ends depends on the machine's speed, since Back may undo it.
    assert any("?" in link for link in passed_through), "No action changed a setting"
