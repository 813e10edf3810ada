"""What a visitor typed is not lost, and stays text."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import chart_text, eventually, go_to, open_from_menu, rest, type_into

EPISODES = "one_episode?episode_tab=returns"
MINE = "Home,1,Work,2\nWork,3"
LONG = "A,0,B,0\n" + "B,1.5\n" * 1000


def test_text_too_long_for_a_link_outlives_other_pages_and_back(open_link, server):
    page = open_link(server.url(EPISODES))
    box = page.locator("textarea:visible")
    type_into(box, LONG)
    rest(page)
    assert len(page.url) < 8000
    open_from_menu(page, "endless")
    rest(page)
    open_from_menu(page, "one_episode")
    rest(page)
    expect(box).to_have_value(LONG)
    expect(page.get_by_text("too long for a link")).to_be_visible()
    page.get_by_role("tab", name="Where they settle").click()
    rest(page)
    page.go_back()
    rest(page)
    expect(box).to_have_value(LONG)


@pytest.mark.parametrize("reloaded", [False, True], ids=["just typed", "from its link"])
def test_text_that_a_preset_or_a_link_replaced_can_be_brought_back(reloaded, open_link, server):
    page = open_link(server.url(EPISODES))
    box = page.locator("textarea:visible")
    type_into(box, MINE)
    eventually(page, lambda: "Home" in page.url)
    if reloaded:
        page.reload()
    for replace in (
        page.get_by_role("button", name="What if an episode comes back?").click,
        lambda: go_to(page, f"{EPISODES}&episode_text=X,1"),
    ):
        replace()
        expect(box).not_to_have_value(MINE)
        page.get_by_role("button", name="Bring back my text").click()
        expect(box).to_have_value(MINE)
        eventually(page, lambda: "Home" in page.url)


@pytest.mark.parametrize("mine", [MINE, LONG], ids=["short", "too long for a link"])
def test_next_and_the_tabs_keep_the_typed_episodes(mine, open_link, server):
    page = open_link(server.url(EPISODES))
    box = page.locator("textarea:visible")
    type_into(box, mine)
    rest(page)
    for tab in ("One episode, replayed", "Where they settle"):
        page.get_by_role("link", name="Next:").click()
        expect(page.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")
        rest(page)
        expect(box).to_have_value(mine)
    for tab in ("One episode, replayed", "First or every visit"):  # the first has no box until it is asked for
        page.get_by_role("tab", name=tab).click()
        rest(page)
    expect(box).to_have_value(mine)


def test_next_keeps_the_typed_chain(open_link, server):
    page, mine = open_link(server.url("your_chain")), "Home, Work, 1, 2"
    type_into(page.locator("textarea:visible"), mine)
    rest(page)
    page.get_by_role("link", name="Next:").click()
    expect(page.get_by_role("tab", name="Who learns sooner")).to_have_attribute("aria-selected", "true")
    rest(page)
    expect(page.locator("textarea:visible")).to_have_value(mine)


def test_a_large_seed_is_kept_and_a_dropped_value_is_named(open_link, server):
    page = open_link(server.url("practice?practice_seed=20231234&practice_level=9"))
    rest(page)
    assert "practice_seed=20231234" in page.url
    assert "practice_level = 9" in page.get_by_test_id("stAlert").first.inner_text().replace("\u2060", "")


def test_names_stay_plain_text(open_link, server):
    page = open_link(server.url(EPISODES))
    box, main = page.locator("textarea:visible"), page.get_by_test_id("stMain")
    for name in ("[x](y)", "<b>$a$</b>", ":red[*a*]", "www.a.com", "a@b.com", "a`b`--c"):
        type_into(box, f"{name},0,{name},1")
        eventually(page, lambda name=name: name in chart_text(page))
        assert name in page.locator(".st-key-sentence").inner_text().replace("\u2060", "")
        type_into(box, f"A,0,B,{name}\nB,1")
        assert name in page.get_by_test_id("stAlertContentError").last.inner_text().replace("\u2060", "")
        expect(main.locator("[data-testid=stAlert] :is(a[href], .katex, b, code)")).to_have_count(0)
