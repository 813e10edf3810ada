"""The parts of the One episode page that need a browser: uploads, downloads and the replay's frames."""

import pandas as pd

from tests.browser.reading import chart_text, eventually


def upload(page, content):
    page.get_by_role("button", name="Upload").first.click()
    page.locator("input[type=file]").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": content})


def test_a_file_fills_the_box_and_a_bad_one_leaves_it(open_page):
    page = open_page("one_episode", tab="Your episodes")
    upload(page, "Café, 2, Home, 3\r\nHome, 1\r\n".encode("utf-8-sig"))
    eventually(page, lambda: "Café" in chart_text(page))
    assert page.get_by_text("2 episodes, 3 steps").is_visible()

    upload(page, "A, 1".encode("utf-16"))
    page.get_by_text("not UTF-8").wait_for()
    assert page.locator("textarea").input_value().startswith("Café, 2")


def test_the_scrubber_moves_the_picture_and_its_arithmetic_without_the_server(open_page):
    page = open_page("one_episode")
    sent = len(page.sent)
    page.get_by_role("slider", name="Step", exact=True).fill("1")
    eventually(page, lambda: "target 0.5" in chart_text(page))
    assert page.get_by_text("V(C) ← 0.448 + 0.3 × (0.497 − 0.448) = 0.463").first.is_visible()
    assert len(page.sent) == sent


def test_a_download_holds_the_rows_that_its_button_promises(open_page):
    page = open_page("one_episode", tab="Your returns", text="Café, 1, Home, 2, Café, 3")
    page.get_by_text("Update rule, data and code").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="visits.csv (3 rows)").click()
    assert pd.read_csv(download.value.path())["state"].tolist() == ["Café", "Home", "Café"]
