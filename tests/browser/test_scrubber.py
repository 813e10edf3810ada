import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import PHONE, new_page, settle
from tests.browser.reading import eventually, pictures, rest, slider

SCRUBBER = ".st-key-scrubber input"


def in_view(page):
    """The scrubber's frame, once the charts have drawn it."""

    def frame():
        return int(page.locator(SCRUBBER).input_value())

    eventually(page, lambda: dot(page).count() and dot(page).evaluate("dot => dot.__data__.datum.frame") == frame())
    return frame()


def dot(page):
    """On a curve of the last chart."""
    return page.get_by_test_id("stVegaLiteChart").last.locator(".role-mark.mark-symbol path[opacity='1']").first


def test_it_drags_steps_and_plays_all_the_charts_in_the_browser(open_page):
    page = open_page("random_walk")
    rest(page)
    received, scrubber = len(page.received), page.locator(SCRUBBER)
    box, seen = scrubber.bounding_box(), []
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in (0.3, 0.6, 0.9):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        seen.append((in_view(page), dot(page).bounding_box()["x"]))
    page.mouse.up()
    for series in zip(*seen, strict=True):
        assert series[0] < series[1] < series[2]

    last = int(scrubber.get_attribute("max"))
    for key, frame in (("End", last), ("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1)):
        scrubber.press(key)
        assert in_view(page) == frame
    for button, frame in (("Step on", 2), ("Step back", 1)):
        page.get_by_label(button).click()
        assert in_view(page) == frame

    page.get_by_label("Play", exact=True).click()
    eventually(page, lambda: int(scrubber.input_value()) > 3)
    page.get_by_label("Pause").click()
    paused = in_view(page)
    page.wait_for_timeout(600)
    assert in_view(page) == paused
    scrubber.fill(str(last - 1))
    page.get_by_label("Play", exact=True).click()
    eventually(page, lambda: in_view(page) == last)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    rest(page)
    assert sum(map(len, page.received[received:])) < sum(map(len, page.received[:received])) / 3  # no chart again


def test_it_keeps_its_place_for_a_slider_and_loses_it_for_reset(open_page):
    page = open_page("random_walk")
    start = in_view(page)
    page.locator(SCRUBBER).fill("3")
    assert in_view(page) == 3 != start
    before = pictures(page)
    slider(page, "TD's step size").press("ArrowRight")
    eventually(page, lambda: pictures(page) != before)
    assert in_view(page) == 3
    for _ in range(2):  # the second time, no setting changes
        page.get_by_role("button", name="Reset").click()
        eventually(page, lambda: in_view(page) == start)
        page.locator(SCRUBBER).fill("3")


def test_a_link_opens_at_the_same_frame(open_page, open_link):
    page = open_page("random_walk")
    start = in_view(page)
    page.locator(SCRUBBER).fill("3")
    eventually(page, lambda: "walk_frame=3" in page.url)
    assert in_view(open_link(page.url)) == 3
    page.go_back()
    eventually(page, lambda: in_view(page) == start)
    page.go_forward()
    eventually(page, lambda: in_view(page) == 3)
    page.get_by_role("tab", name="Same data").click()
    eventually(page, lambda: page.url.endswith("?walk_tab=batch"))
    assert in_view(page) == start


def test_it_works_in_another_theme(open_page):
    page = open_page("random_walk")
    page.locator(SCRUBBER).fill("4")

    def colours():
        return page.locator(".role-mark.mark-line path").evaluate_all("all => all.map(m => m.getAttribute('stroke'))")

    light = colours()
    page.get_by_test_id("stMainMenu").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.keyboard.press("Escape")
    eventually(page, lambda: colours() not in ([], light))
    assert in_view(page) == 4
    page.get_by_label("Step on").click()
    assert in_view(page) == 5


def test_a_phone_keeps_it_in_view_with_the_first_picture(open_page):
    page = open_page("random_walk", {"size": PHONE})
    page.get_by_test_id("stVegaLiteChart").filter(has_text="a dot is one learner").evaluate(
        "chart => chart.scrollIntoView({block: 'center'})"
    )
    expect(page.locator(SCRUBBER)).to_be_in_viewport()


@pytest.mark.parametrize(
    ("late", "early"), [("VegaLiteChart", SCRUBBER), ("BidiComponent", "svg.marks")], ids=["charts", "scrubber"]
)
def test_either_may_arrive_last(late, early, browser, server):
    page, held = new_page(browser), []
    page.route(re.compile(f"{late}.*js"), lambda route: held.append(route))
    page.goto(server.url("random_walk"), wait_until="commit")
    page.wait_for_selector(early)
    assert held
    for route in held:
        route.continue_()
    settle(page)
    assert in_view(page) > 0
    page.close()
