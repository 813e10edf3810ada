import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, PHONE
from rlcore.ui.site import page_named
from tests.browser.reading import eventually, rest


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_next_stays_in_one_place_and_leads_into_the_lab(size, open_page):
    page, places = open_page("start", {"size": size}), set()
    for stop in page_named("start").tabs:
        expect(page.get_by_role("heading", name=stop.question)).to_be_visible()
        rest(page, 0.2)
        button = page.get_by_role("button", name="Next")
        places.add(tuple(map(round, button.bounding_box().values())))
        button.click()
    eventually(page, lambda: "random_walk" in page.url)
    assert len(places) == 1


def test_a_search_finds_a_question_that_is_folded_away(open_page):
    page = open_page("start")
    links = page.locator("nav[aria-label=Questions] a:visible")
    expect(links).to_have_count(12)
    page.get_by_label("Search the questions").fill("lambda BLEND every")
    links.get_by_text("How does λ blend").click()
    eventually(page, lambda: "traces" in page.url)
