import re
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pytest

from benchmarks.harness import LAPTOP, chromium, new_page, serve, settle
from rlcore.ui.site import link_query
from tests.browser.network import SlowServer

# Vega also warns of a layer that has no rows just now, which is no fault.
_FAULT = re.compile("ERROR|WARN (?!Infinite extent)")


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with serve() as server:
        yield server


@pytest.fixture(scope="module")
def slow_server():
    with closing(SlowServer(delay=0.15)) as server:
        yield server


@contextmanager
def watching(browser):
    """A function that opens a URL, and a list of faults: that a page broke, or asked another host for anything."""
    pages, faults = [], []

    def open_link(url, size=LAPTOP, **options):
        page = new_page(browser, size, **options)
        pages.append(page)
        page.sent, page.received = [], []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: _FAULT.match(line.text) and faults.append(line.text))
        page.on("request", lambda r: r.url.startswith(("http://127.0.0.1:", "data:", "blob:")) or faults.append(r.url))
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: page.sent.append(frame)))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(frame)))
        page.goto(url)
        settle(page)
        return page

    yield open_link, faults
    for page in [page for page in pages if not page.is_closed()]:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()


@pytest.fixture
def open_link(browser):
    with watching(browser) as (open_link, faults):
        yield open_link
    assert not faults


@pytest.fixture
def open_page(open_link, server):
    def open_page(name, view=None, **settings):
        return open_link(server.url(f"{name}?{urlencode(link_query(name, **settings), doseq=True)}"), **(view or {}))

    return open_page
