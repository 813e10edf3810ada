"""What a page in the browser shows."""

import time

from benchmarks.harness import PATIENCE_MS, settle
from rlcore.ui.navigation import SECTIONS, TITLES

CONNECTED = "[data-testid=stApp][data-test-connection-state=CONNECTED]"
_SCREEN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(`[data-testid=stMain] ${selector}`)].map(read);
    const held = input => [input.ariaLabel, /radio|checkbox/.test(input.type) ? input.checked : input.value];
    return {
        title: all('h1, [role=tab][aria-selected=true]', each => each.textContent),
        controls: all(':is(input, textarea)', held),
        sentences: all(':is([data-testid=stMarkdown], [data-testid=stAlertContentError])', each => each.textContent),
    };
}"""


def eventually(page, condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, page.url
        page.wait_for_timeout(50)
    settle(page)


def rest(page, seconds=0.6):
    """Wait until nothing has passed between the page and its server for a while."""
    traffic = None
    while traffic != (traffic := (len(page.sent), len(page.received))):
        page.wait_for_selector(CONNECTED)
        settle(page)
        page.wait_for_timeout(1000 * seconds)


def go_to(page, address):
    """As Forward would, with no reload."""
    heard, path = len(page.received), "/" + address.removeprefix("start")
    page.evaluate("path => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')) }", path)
    eventually(page, lambda: len(page.received) > heard)
    rest(page, 0.3)


def screen(page):
    """All that a link should decide."""
    return page.evaluate(_SCREEN) | {"pictures": pictures(page)}


def pictures(page):
    """The shapes and the text in the charts."""
    return page.locator("[data-testid=stVegaLiteChart] svg :is(.role-mark path:not([opacity='0']), text)").evaluate_all(
        "marks => marks.map(m => m.textContent + m.getAttribute('d') + m.getAttribute('transform')).sort()"
    )


def chart_text(page):
    return " | ".join(page.locator("[data-testid=stVegaLiteChart] svg text").all_text_contents())


def slider(page, label):
    return page.locator(f'[data-testid=stSlider] input[aria-label="{label}"]')


def open_from_menu(page, name, **options):
    section = next(section for section, pages in SECTIONS.items() if name in pages)
    header = page.get_by_test_id("stHeader")
    if section:
        header.get_by_text(section, exact=True).click(**options)
    (page.get_by_role("menuitem") if section else header).get_by_text(TITLES[name], exact=True).click(**options)


def type_into(area, text):
    area.fill(text)
    area.press("Control+Enter")


def open_more(page):
    for closed in page.locator("details:not([open])").get_by_text("More settings", exact=True).all():
        closed.click()
    rest(page)
