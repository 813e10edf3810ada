"""The parts of the pages of typed text that need a browser: uploads, downloads and the replay's frames."""

import pandas as pd
from playwright.sync_api import expect

from benchmarks.harness import PHONE
from tests.browser.reading import chart_text, eventually, rest, type_into


def upload(page, content):
    page.get_by_role("button", name="Upload").first.click()
    page.locator("input[type=file]").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": content})


def test_a_file_fills_the_box_and_a_bad_one_leaves_it(open_page):
    page = open_page("one_episode", tab="batch")
    upload(page, "Café, 2, Home, 3\r\nHome, 1\r\n".encode("utf-8-sig"))
    eventually(page, lambda: "Café" in chart_text(page))
    assert page.get_by_text("2 episodes, 3 steps").is_visible()

    upload(page, b"PK\x03\x04\x00")
    page.get_by_text("holds no text").wait_for()
    assert page.locator("textarea").input_value().startswith("Café, 2")


def test_text_that_an_upload_replaced_can_be_brought_back(open_page):
    page = open_page("one_episode", tab="batch")
    box = page.locator("textarea:visible")
    type_into(box, "Mine, 1")
    rest(page)
    upload(page, b"File, 2")
    expect(box).to_have_value("File, 2")
    page.get_by_role("button", name="Bring back my text").click()
    expect(box).to_have_value("Mine, 1")


def test_a_chains_arrows_have_labels_or_else_a_table(open_page):
    wide, narrow = open_page("your_chain"), open_page("your_chain", {"size": PHONE})
    eventually(wide, lambda: "0.8, −2" in chart_text(wide))
    expect(wide.locator(".st-key-arrows")).to_be_hidden()
    eventually(narrow, lambda: "Facebook" in chart_text(narrow))
    assert "0.8, −2" not in chart_text(narrow)
    expect(narrow.locator(".st-key-arrows")).to_be_visible()


def test_the_scrubber_moves_the_picture_and_its_arithmetic(open_page):
    page = open_page("one_episode")
    page.get_by_role("slider", name="Step", exact=True).fill("1")
    eventually(page, lambda: "target 0.5" in chart_text(page))
    assert page.get_by_text("V(C) ← 0.448 + 0.3 × (0.497 − 0.448) = 0.463").first.is_visible()


def test_a_download_holds_the_rows_that_its_button_promises(open_page):
    page = open_page("one_episode", tab="returns", text="Café, 1, Home, 2, Café, 3")
    page.get_by_text("Update rule, data and code").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="visits.csv (3 rows)").click()
    assert pd.read_csv(download.value.path())["state"].tolist() == ["Café", "Home", "Café"]
