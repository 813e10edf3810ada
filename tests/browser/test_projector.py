import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.reading import eventually, open_from_menu, rest, screen

SPY_ON_TEXT = """() => { window.written = [];
    const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
    pen.fillText = function (...all) { written.push(all[0]); write.apply(this, all) } }"""


def test_the_switch_is_kept_in_the_link_and_from_page_to_page(open_page, open_link):
    page = open_page("random_walk", td_alpha=0.2)
    rest(page)
    before = screen(page)
    page.get_by_text("Projector", exact=True).click()
    eventually(page, lambda: "projector=true" in page.url)
    rest(page)
    copy = open_link(page.url)
    rest(copy)
    assert screen(copy) == screen(page) != before
    page.get_by_text("Projector", exact=True).click()
    rest(page)
    assert screen(page) == before

    open_from_menu(page, "endless")
    rest(page)
    page.get_by_text("Projector", exact=True).click()
    rest(page)
    page.evaluate("history.go(-2)")
    eventually(page, lambda: "random_walk" in page.url and "projector=true" in page.url)


def test_a_slide_holds_the_pictures_under_their_question_answer_and_colours(open_page):
    page = open_page("random_walk", noise=0.5)
    page.locator(".st-key-scrubber input").fill("1")
    rest(page)
    page.evaluate(SPY_ON_TEXT)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as slide").click()
    title, *subtitle = page.evaluate("written")
    assert title == page.locator("h1").inner_text()
    for setting in ("learners scatter more", "● Monte Carlo", ": 1;", "TD's step size: 0.1", "Reward noise: 0.5"):
        assert setting in " ".join(subtitle)

    slide = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("HSV")
    assert slide.size == (1920, 1080)
    rows, columns = np.nonzero(np.asarray(slide)[..., 1] > 100)  # what is in a method's colour
    assert np.ptp(rows) > 250
    assert np.ptp(columns) > 1400


def test_a_projector_keeps_the_tabs_and_the_way_on(open_page):
    page = open_page("random_walk", projector=True)
    page.get_by_role("link", name="Next:").click()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Step size")
    page.get_by_role("tab", name="Same data").click()
    eventually(page, lambda: "walk_tab=batch" in page.url and "projector=true" in page.url)
