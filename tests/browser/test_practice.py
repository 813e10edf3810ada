"""A practice answer stays as it was typed, and progress stays too."""

import pytest
from playwright.sync_api import expect

from rlcore.exercises import make_problem
from tests.browser.reading import eventually, rest

RIGHT = f"{make_problem('plain_return').answer:g}"


def answer(page, reply):
    page.get_by_label("Your answer").fill(reply)
    page.get_by_role("button", name="Check").click()
    rest(page)


@pytest.mark.parametrize("replies", [[RIGHT], ["12345", RIGHT]], ids=["at the first try", "after a wrong one"])
def test_a_right_answer_stays_in_its_box(replies, open_page):
    page = open_page("practice", problem="A return")
    for reply in replies:
        answer(page, reply)
        expect(page.get_by_label("Your answer")).to_have_value(reply)
    expect(page.get_by_text("Right.")).to_be_visible()
    expect(page.get_by_label("Your answer")).to_be_disabled()


def test_progress_outlives_back_and_then_a_reload(open_page):
    page = open_page("practice", problem="A return")
    answer(page, RIGHT)
    eventually(page, lambda: "plain_return" in page.url)
    entries = page.evaluate("history.length")
    page.go_back()
    rest(page)
    page.reload()
    expect(page.get_by_text("1 Recognise: 1 of 3")).to_be_visible()
    assert page.evaluate("history.length") == entries
