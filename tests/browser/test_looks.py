"""How every tab and tour stop looks: on a laptop, on a phone in the dark, and on a projector."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, PHONE, PROJECTOR
from rlcore.ui.settings import Settings
from rlcore.ui.site import address_of, all_tabs, page_named
from tests.browser.conftest import watching
from tests.browser.reading import go_to

TABS = [pytest.param(name, tab, id=f"{name}-{tab.name}") for name, tab in all_tabs()]
CHARTS = ".st-key-pictures svg.marks"

# Text that reaches past the edge of its chart.
CLIPPED = """() => [...document.querySelectorAll('svg.marks')].flatMap(svg => {
    const edge = svg.getBoundingClientRect();
    return [...svg.querySelectorAll('text')].filter(text => {
        const box = text.getBoundingClientRect(), leading = parseFloat(getComputedStyle(text).fontSize) / 3;
        return box.width && text.getAttribute('opacity') !== '0' && leading <
            Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom);
    }).map(text => text.textContent);
})"""
SMALLER_THAN = """least => [...document.querySelectorAll('.stMain *:not(.katex *, sub, sup)')].filter(each =>
    [...each.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim()) &&
    each.checkVisibility({opacityProperty: true}) && parseFloat(getComputedStyle(each).fontSize) < least
).map(each => `${each.textContent}: ${getComputedStyle(each).fontSize}`).slice(0, 5)"""


@pytest.fixture(scope="module")
def screens(browser, server):
    """One page of each kind serves all the tabs, since loading Streamlit takes longer than a tab does."""
    with watching(browser) as (open_link, faults):
        pages = {}

        def show(size, name, tab, *choices, **options):
            if size not in pages:
                pages[size] = open_link(server.url(), size, **options)
            asked = Settings.tab.at(tab.name), *choices
            go_to(pages[size], address_of(page_named(name), *asked))
            expect(pages[size].locator("h1")).to_have_text(tab.question_for(page_named(name).defaults.changed(*asked)))
            return pages[size]

        yield show, faults


@pytest.fixture
def show(screens):
    show, faults = screens
    yield show
    found, faults[:] = list(faults), []
    assert not found


def blemishes(page, least_size):
    found = {
        "clipped": page.evaluate(CLIPPED),
        "too small": page.evaluate(SMALLER_THAN, least_size),
        "scrolls sideways": page.get_by_test_id("stMain").evaluate("main => main.scrollWidth > main.clientWidth"),
        "exceptions": page.get_by_test_id("stException").all_inner_texts(),
    }
    return {kind: what for kind, what in found.items() if what}


def barriers(page, **options):
    violations = (
        Axe().run(page, "[data-testid=stMain]", {"resultTypes": ["violations"]} | options).response["violations"]
    )
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return {each["id"]: [node["html"][:150] for node in each["nodes"][:3]] for each in serious}


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_on_a_laptop(name, tab, show):
    page = show(LAPTOP, name, tab)
    assert not (found := blemishes(page, 11) | barriers(page)), str(found)


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_on_a_phone_in_the_dark(name, tab, show):
    page = show(PHONE, name, tab, color_scheme="dark")
    assert not (found := blemishes(page, 11) | barriers(page, runOnly=["color-contrast"])), str(found)
    for open_tab in page.get_by_role("tab", selected=True).all():
        assert (box := open_tab.bounding_box())["x"] + box["width"] <= PHONE[0]


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_on_a_projector(name, tab, show):
    page = show(PROJECTOR, name, tab, Settings.projector.at(True))
    assert not (found := blemishes(page, 16)), str(found)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight - main.clientHeight") <= 1
    if boxes := [chart.bounding_box() for chart in page.locator(CHARTS).all()]:
        top, bottom = min(box["y"] for box in boxes), max(box["y"] + box["height"] for box in boxes)
        assert top + 300 <= bottom <= PROJECTOR[1]


def test_no_toolbar_covers_the_text_above_a_chart(open_page):
    page = open_page("random_walk")
    page.locator(CHARTS).first.hover()
    expect(page.locator(".stElementToolbar:visible")).to_have_count(0)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_term_shows_its_meaning_within_the_screen(size, open_page):
    page = open_page("random_walk", {"size": size, "has_touch": True})
    term = page.locator(".term", has_text="returns")
    shown = "term => getComputedStyle(term, '::after').content"
    assert "rewards" not in term.evaluate(shown)
    term.tap()
    assert "rewards" in term.evaluate(shown)
    assert not blemishes(page, 11)
