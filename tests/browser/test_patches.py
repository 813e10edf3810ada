"""A page that has been patched must show what a new visit to its link shows."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.harness import settle
from benchmarks.sliders import first_screen_sliders
from tests.browser.reading import eventually, pictures, sentences

KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(...args) { window.socket = super(...args) } }"


def shown(page):
    return sentences(page), page.get_by_test_id("stAlert").all_inner_texts(), sorted(pictures(page))


def test_a_slider_is_answered_with_a_patch_unless_the_connection_is_new(open_page):
    page = open_page("traces")
    page.add_init_script(KEEP_SOCKET)
    page.reload()
    settle(page)

    def is_patched(key):
        page.received.clear()
        first_screen_sliders(page)[0].press(key)
        page.wait_for_timeout(500)
        kinds = {ForwardMsg.FromString(frame).WhichOneof("type") for frame in page.received}
        return "script_finished" in kinds and "new_session" not in kinds

    eventually(page, lambda: is_patched("ArrowRight") and is_patched("ArrowLeft"))  # a slow answer is sent whole
    page.evaluate("window.lost = socket; socket.close()")
    page.wait_for_function("socket !== lost && socket.readyState === WebSocket.OPEN")
    expect(page.get_by_role("slider").first).to_be_enabled()
    assert not is_patched("ArrowRight")


@pytest.mark.parametrize("name", ["sweep", "traces", "your_map"])
def test_a_flurry_of_key_presses_ends_on_the_right_picture(name, open_page, open_link):
    page = open_page(name)
    for slider in first_screen_sliders(page):
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft") * 2:
            slider.press(key)
    page.wait_for_timeout(500)
    copy = open_link(page.url)
    eventually(page, lambda: shown(page) == shown(copy))


def test_a_presets_note_goes_and_returns_with_a_slider(open_page):
    page = open_page("sweep")
    for key, notes in (("ArrowRight", 0), ("ArrowLeft", 1)) * 2:
        page.get_by_role("slider", name="States").press(key)
        expect(page.get_by_text("Sutton & Barto's Figure 7.2")).to_have_count(notes)
