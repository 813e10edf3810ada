"""What a page in the browser shows."""

import time

from benchmarks.harness import PATIENCE_MS, settle


def eventually(page, condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, page.url
        page.wait_for_timeout(50)
    settle(page)


def sentences(page):
    return page.locator("[data-testid=stMarkdown]:visible").all_inner_texts()


def pictures(page):
    """The shapes and the text in the charts."""
    return page.locator("[data-testid=stVegaLiteChart] svg :is(.role-mark path:not([opacity='0']), text)").evaluate_all(
        "marks => marks.map(m => m.textContent + m.getAttribute('d') + m.getAttribute('transform'))"
    )


def chart_text(page):
    return " | ".join(page.locator("[data-testid=stVegaLiteChart] svg text").all_text_contents())


def type_into(area, text):
    area.fill(text)
    area.press("Control+Enter")


def open_more(page):
    for closed in page.locator("details:not([open])").get_by_text("More settings", exact=True).all():
        closed.click()
