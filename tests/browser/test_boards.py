"""Painting a map, and reading a board's cells."""

import re
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import PHONE
from tests.browser.reading import eventually, rest

QUICK = {"map_runs": 5, "map_episodes": 2}
LARGE = "\n".join(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "G"])
SMALL = "S....\n.....\n....G"
TYPED = "S.#..\n.....\n.H..G"
VALUES = {"map_tab": "inside", "map_look": "values"}
PATIENCE = 60_000


@pytest.fixture
def open_map(open_link, slow_server):
    def opened(text, settings=(), **view):
        return open_link(slow_server.url(f"your_map?{urlencode(QUICK | {'map_map': text} | dict(settings))}"), **view)

    return opened


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def centres(page, *cells):
    return [middle(page.locator(".board i").nth(cell)) for cell in cells]


def map_box(page):
    return page.get_by_role("textbox", name="type the map")


def expect_map(page, text):
    expect(map_box(page)).to_have_value(text, timeout=PATIENCE)
    tiles = "cells => cells.map(cell => cell.dataset.tile).join('')"
    eventually(page, lambda: page.locator(".board i").evaluate_all(tiles) == text.replace("\n", ""))
    rest(page)
    expect(map_box(page)).to_have_value(text)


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
    page.get_by_role("button", name="Other maps").click()
    page.get_by_role("menuitem", name="Maze").click()
    expect(page.locator(".board i")).to_have_count(54, timeout=PATIENCE)


def swipe(page, start, end):
    finger = page.context.new_cdp_session(page)
    way = [{"x": x, "y": y} for x, y in np.linspace(start, end, 8).tolist()]
    for kind, points in (("touchStart", way[:1]), *(("touchMove", [point]) for point in way[1:]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def in_view(page, *cells):
    page.locator(".board").evaluate("board => board.scrollIntoView({block: 'center'})")
    return centres(page, *cells)


def bring_back(page):
    page.get_by_role("button", name="Bring back my text").click(timeout=PATIENCE)


def test_a_finger_paints(open_map):
    page = open_map(SMALL, size=PHONE, has_touch=True)
    tapped, first, last = in_view(page, 4, 5, 7)
    page.touchscreen.tap(*tapped)
    swipe(page, first, last)
    expect_map(page, "S...C\nCCC..\n....G")


def test_a_swipe_that_scrolls_paints_nothing_and_keeps_the_map_being_typed(open_map):
    page = open_map(SMALL, size=PHONE, has_touch=True)
    map_box(page).fill(TYPED)
    top, bottom = in_view(page, 2, 12)
    swipe(page, top, bottom)
    expect_map(page, TYPED)
    assert centres(page, 2)[0][1] > top[1] + 30


def test_a_map_that_a_finger_painted_over_can_be_brought_back(open_map):
    page = open_map(SMALL, size=PHONE, has_touch=True)
    map_box(page).fill(TYPED)
    swipe(page, *in_view(page, 5, 7))  # on the old board, so it only sends what was typed
    expect_map(page, TYPED)
    swipe(page, *in_view(page, 5, 7))
    expect_map(page, "S.#..\nCCC..\n.H..G")
    bring_back(page)
    expect_map(page, TYPED)


def test_a_typed_map_can_be_brought_back_after_an_upload_and_then_a_click_of_paint(open_map):
    page = open_map(SMALL)
    map_box(page).fill(TYPED)
    map_box(page).blur()
    expect_map(page, TYPED)
    page.get_by_role("button", name="Upload").click()
    file = {"name": "map.txt", "mimeType": "text/plain", "buffer": b"S..\n..G"}
    page.locator("input[type=file]").set_input_files(file, timeout=PATIENCE)
    expect_map(page, "S..\n..G")
    expect(page.get_by_role("button", name="Bring back my text")).to_be_visible()
    page.mouse.click(*in_view(page, 1)[0])
    expect_map(page, "SC.\n..G")
    for earlier in ("S..\n..G", TYPED):
        bring_back(page)
        expect_map(page, earlier)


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


def test_a_letter_does_not_block_its_cells_tooltip(open_map):
    page = open_map(SMALL, VALUES)
    page.mouse.move(*middle(letter(page, "S")))
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Row 1, column 1")


def test_on_a_phone_a_tapped_cell_can_be_read_whole(open_link, slow_server):
    link = "cliff?cliff_tab=inside&cliff_look=values&cliff_runs=5"
    page = open_link(slow_server.url(link), size=PHONE, has_touch=True)
    page.touchscreen.tap(*middle(letter(page, "S")))
    chart = page.get_by_test_id("stVegaLiteChart").first
    line = chart.get_by_text(re.compile(r"^up −[\d.]+, right −[\d.]+, down −[\d.]+, left −[\d.]+$"))
    expect(line).to_be_in_viewport(ratio=1)
    expect(chart).to_contain_text("Row 4, column 1")


def test_the_painter_shows_the_wind(open_map):
    cells = open_map("S..\n..G\n020").locator(".board i")
    expect(cells).to_have_count(6, timeout=PATIENCE)
    assert cells.evaluate_all("cells => cells.map(cell => cell.dataset.wind)") == ["", "↑↑", ""] * 2
