"""Painting a map, and the boards' tooltips and size."""

import re
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import PHONE, settle

QUICK = {"map_runs": 5, "map_episodes": 2}
LARGE = "\n".join(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "G"])
SMALL = "S....\n.....\n....G"
PATIENCE = 60_000


@pytest.fixture
def open_map(open_link, slow_server):
    return lambda text, **view: open_link(slow_server.url(f"your_map?{urlencode(QUICK | {'map_map': text})}"), **view)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def centres(page, *cells):
    return [middle(page.locator(".board i").nth(cell)) for cell in cells]


def map_box(page):
    return page.get_by_role("textbox", name="type the map")


def expect_map(page, text):
    expect(map_box(page)).to_have_value(text, timeout=PATIENCE)
    settle(page)
    expect(map_box(page)).to_have_value(text)
    shown = page.locator(".board i").evaluate_all("cells => cells.map(cell => cell.dataset.tile).join('')")
    assert shown == text.replace("\n", "")


def test_quick_clicks_on_a_slow_network_all_paint(open_map):
    page, cells = open_map(LARGE), range(42, 58, 2)
    for place in centres(page, *cells):
        page.mouse.click(*place)
        page.wait_for_timeout(330)
    rows = LARGE.splitlines()
    rows[2] = ".." + "C." * 8 + ".."
    expect_map(page, "\n".join(rows))


def test_a_drag_paints_with_the_brush_just_chosen_and_a_second_click_rubs_out(open_map):
    page = open_map(SMALL)
    first, second, last = centres(page, 5, 6, 8)
    page.get_by_role("button", name="Wall").click()
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last)
    page.mouse.up()
    page.mouse.click(*second)
    expect_map(page, "S....\n#.##.\n....G")
    assert "map_brush=Wall" in page.url
    page.get_by_role("button", name="Maze").click()
    expect(page.locator(".board i")).to_have_count(54, timeout=PATIENCE)


def test_a_finger_paints(open_map):
    page = open_map(SMALL, size=PHONE, has_touch=True)
    page.locator(".board").scroll_into_view_if_needed()
    tapped, first, last = centres(page, 4, 5, 7)
    page.touchscreen.tap(*tapped)
    finger = page.context.new_cdp_session(page)
    for kind, places in (("touchStart", [first]), ("touchMove", [last]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in places]})
    expect_map(page, "S...C\nCCC..\n....G")


def test_a_click_on_the_old_board_leaves_a_newly_typed_map_alone(open_map):
    page = open_map(LARGE)
    map_box(page).fill(SMALL)
    for place in centres(page, 2, 390):
        page.mouse.click(*place)
    expect(page.locator(".board i")).to_have_count(15, timeout=PATIENCE)
    expect_map(page, SMALL)
    page.mouse.click(*centres(page, 7)[0])
    expect_map(page, "S....\n..C..\n....G")


def letter(page, text):
    found = page.get_by_test_id("stVegaLiteChart").first.get_by_text(text, exact=True).last
    found.scroll_into_view_if_needed()
    return found


def test_a_letter_does_not_block_its_tooltip(open_map):
    page = open_map(SMALL)
    page.mouse.move(*middle(letter(page, "G")))
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Row 3, column 5: goal")


def test_a_tap_shows_a_cells_values(open_link, slow_server):
    query = urlencode(QUICK | {"map_map": SMALL, "map_tab": "Inside the agents"})
    page = open_link(slow_server.url(f"your_map?{query}"), size=PHONE, has_touch=True)
    page.touchscreen.tap(*middle(letter(page, "S")))
    expect(page.get_by_test_id("stVegaLiteChart").first).to_contain_text("Q: up")


def test_a_board_grows_in_fullscreen(open_map):
    page = open_map(SMALL)

    def start_to_goal():
        return middle(letter(page, "G"))[0] - middle(letter(page, "S"))[0]

    before, frame = start_to_goal(), page.get_by_test_id("stFullScreenFrame").first
    frame.hover()
    frame.get_by_role("button", name="Fullscreen").click()
    expect(frame.locator("svg.marks")).to_have_attribute("width", re.compile(r"\d{4}"), timeout=PATIENCE)
    assert start_to_goal() > 2 * before


def test_a_board_downloads_whole(open_map):
    frame = open_map(SMALL).get_by_test_id("stFullScreenFrame").first
    frame.hover()
    with frame.page.expect_download() as download:
        frame.get_by_role("button", name="Download as PNG").click()
    pixels = np.array(Image.open(download.value.path()).convert("RGB"), int)
    is_tile = (pixels[..., 1] - pixels[..., 0] > 8) & (pixels[..., 1] > pixels[..., 2])
    height, width = (np.ptp(places) for places in np.nonzero(is_tile))
    assert width / height == pytest.approx(5 / 3, rel=0.05)
    assert width > pixels.shape[1] / 2


def test_the_painter_shows_the_wind(open_map):
    cells = open_map("S..\n..G\n020").locator(".board i")
    expect(cells).to_have_count(6, timeout=PATIENCE)
    assert cells.evaluate_all("cells => cells.map(cell => cell.dataset.wind)") == ["", "↑↑", ""] * 2
