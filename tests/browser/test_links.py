import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.harness import CHART, LAPTOP, serve
from benchmarks.site_map import NAMES, page_named
from benchmarks.sliders import first_screen_sliders
from rlcore.ui.controls import Slider
from tests.browser.reading import chart_text, eventually, open_more, pictures, sentences, type_into


@pytest.mark.parametrize("name", NAMES)
def test_a_deep_link_to_a_new_server_opens_its_page_and_a_slider_moves_it(name, open_link):
    with serve() as fresh:
        page = open_link(fresh.url(name))
        expect(page.locator("h1")).to_have_text(page_named(name).question)
        expect(page.get_by_text("Look closer")).to_be_visible()
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)
        if name == "practice":
            return
        box = page.locator(CHART).first.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP[1]

        before, drawn = pictures(page), page.locator(CHART).element_handles()
        first_screen_sliders(page)[0].press("ArrowRight")
        eventually(page, lambda: pictures(page) != before)
        assert all(chart.evaluate("chart => chart.isConnected") for chart in drawn), "a chart was rebuilt"

        if name != "start":
            page.get_by_text("More", exact=True).click()
            before = pictures(page)
            page.get_by_label("Seed", exact=True).fill("12")
            page.get_by_label("Seed", exact=True).press("Enter")
            eventually(page, lambda: "seed=12" in page.url and pictures(page) != before)
            page.get_by_text("More", exact=True).click()
        copy = open_link(page.url)
        eventually(copy, lambda: (sentences(copy), pictures(copy)) == (sentences(page), pictures(page)))


def test_the_link_keeps_the_tab_and_the_settings_of_closed_tabs(open_page):
    page = open_page("sweep", episodes=5)
    page.get_by_role("tab", name="Learning curves").click()
    eventually(page, lambda: "After 50 episodes" in str(sentences(page)))
    page.get_by_role("slider", name="Step size α").press("ArrowRight")
    eventually(page, lambda: "sweep_alpha=0.11" in page.url)
    assert "sweep_episodes=5" in page.url
    assert "sweep_tab=Learning" in page.url


@pytest.mark.parametrize("name", [name for name in NAMES if len(page_named(name).tabs) > 1 and name != "practice"])
def test_controls_still_write_the_link_after_a_change_of_tab(name, open_page):
    page = open_page(name)
    first, *others = page_named(name).tabs
    for tab in [*others, first]:
        before = sentences(page)
        page.get_by_role("tab", name=tab.label, exact=True).click()
        eventually(page, lambda before=before: sentences(page) != before)
        open_more(page)
        for control in tab.controls:
            if isinstance(control, Slider) and control.enabled is True and not callable(control.high):
                slider = page.get_by_role("slider").and_(page.locator(f'[aria-label="{control.label}"]'))
                eventually(page, lambda slider=slider: slider.count() == 1)
                link = page.url
                slider.press("ArrowLeft" if slider.input_value() != slider.get_attribute("min") else "ArrowRight")
                eventually(page, lambda link=link: page.url != link)


def test_controls_out_of_sight_keep_their_values_and_follow_presets(open_page):
    page = open_page("random_walk", gamma=0.9)
    more, gamma, noise = (
        page.get_by_text("More", exact=True),
        page.get_by_role("slider", name="Discount γ"),
        page.get_by_role("slider", name="Reward noise"),
    )
    for value in ("0.9", "0.89"):
        more.click()
        expect(gamma).to_have_value(value)
        gamma.press("ArrowLeft")
        more.click()
        expect(page.locator("[aria-label='Discount γ']")).to_have_count(0)
        page.get_by_role("slider", name="States").press("ArrowRight")
    eventually(page, lambda: "walk_gamma=0.88" in page.url and "walk_states=9" in page.url)

    page.get_by_role("button", name="What if rewards are noisy?").click()
    eventually(page, lambda: "walk_noise=" in page.url and "walk_gamma" not in page.url)
    link = page.url
    more.click()
    expect(gamma).to_have_value("1")
    assert f"walk_noise={noise.input_value()}" in link
    assert page.url == link


def test_a_slow_preset_and_reset_keep_the_link_true(open_page):
    page = open_page("cliff")
    page.get_by_role("button", name="Book: Figure 6.3").click()
    eventually(page, lambda: "At their best" in str(sentences(page)))
    assert "cliff_episodes=2000" in page.url
    page.get_by_text("Update rule, data and code").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("episodes=2000")
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("episodes=500")
    eventually(page, lambda: page.url.endswith("/cliff?cliff_tab=Sweeps"))


def test_back_undoes_a_preset_in_one_step(open_page):
    page = open_page("random_walk", mc_alpha=0.05, td_alpha=0.12, gamma=0.9, tab="Batch")
    link, before = page.url, sentences(page)
    page.get_by_role("button", name="What if rewards are noisy?").click()
    eventually(page, lambda: "walk_noise" in page.url and sentences(page) != before)
    page.go_back()
    eventually(page, lambda: (page.url, sentences(page)) == (link, before))


SLOW_NETWORK = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(send.bind(this, data.slice()), 80) }"""


def test_a_second_key_press_is_kept_when_the_first_starts_a_slow_job(open_page):
    page = open_page("sweep", states=51, episodes=20, seed=501)
    page.add_init_script(SLOW_NETWORK)
    page.reload()
    eventually(page, lambda: "first 20 episodes" in chart_text(page))
    for _ in range(2):
        page.get_by_role("slider", name="Episodes").press("ArrowLeft")
    eventually(page, lambda: "first 5 episodes" in chart_text(page) and "sweep_episodes=5" in page.url)


def test_a_slow_job_does_not_rewrite_the_link(open_page):
    page = open_page("sweep", states=51, runs=200, seed=503)
    eventually(page, lambda: "first 10 episodes" in chart_text(page))
    page.received.clear()
    page.get_by_role("slider", name="Episodes").press("ArrowLeft")
    eventually(page, lambda: "first 5 episodes" in chart_text(page))
    assert not any(ForwardMsg.FromString(frame).HasField("page_info_changed") for frame in page.received)


def test_the_route_leads_to_a_page_with_its_settings(open_page):
    page = open_page("start")
    page.get_by_role("link", name="at equal step sizes").click()
    expect(page.get_by_text("Both methods now use α = 0.1")).to_be_visible()


@pytest.mark.parametrize("padding", [0, 90])
def test_long_text_works_but_leaves_the_link(padding, open_page, open_link):
    page = open_page("one_episode", tab="Your episodes")
    type_into(page.locator("textarea:visible"), "A,0,B,0\n" + f"B,1.5{' ' * padding}\n" * 1000)
    expect(page.get_by_text("The link does not hold this text")).to_be_visible()
    eventually(page, lambda: "says 1.499" in str(sentences(page)))
    eventually(page, lambda: "episode_text" not in page.url)
    page.get_by_role("tab", name="Replay", exact=True).click()
    eventually(page, lambda: page.locator("textarea").count() == 0)
    page.get_by_role("tab", name="Your returns").click()
    eventually(page, lambda: "same values" in str(sentences(page)))
    assert len(page.locator("textarea:visible").input_value()) > 6000

    type_into(page.locator("textarea:visible"), "X,2,X,4")
    eventually(page, lambda: "episode_text" in page.url)
    assert open_link(page.url).locator("textarea:visible").input_value() == "X,2,X,4"


def test_a_page_left_through_the_menu_keeps_the_settings_under_more(open_page):
    page = open_page("random_walk", gamma=0.9)
    before = sentences(page)
    page.get_by_text("More", exact=True).click()
    for title, name, gamma in (("Look-ahead", "sweep", "1"), ("Random walk", "random_walk", "0.9")):
        page.get_by_text("Compare", exact=True).click()
        page.get_by_role("menuitem", name=title).click()
        eventually(page, lambda name=name: page.locator("h1").all_inner_texts() == [page_named(name).question])
        open_more(page)
        expect(page.get_by_role("slider", name="Discount γ")).to_have_value(gamma)
    eventually(page, lambda: "walk_gamma=0.9" in page.url and sentences(page) == before)
