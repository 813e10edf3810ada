import pytest
from playwright.sync_api import expect

from benchmarks.harness import PHONE

SOFT_13_AGAINST_2 = 111  # cells are drawn in the order of the states


@pytest.mark.parametrize(("tab", "reading"), [("values", "worth −0.28"), ("policies", "hit")])
def test_on_a_phone_a_tapped_hand_can_be_read(tab, reading, open_page):
    page = open_page("blackjack", {"size": PHONE, "has_touch": True, "is_mobile": True}, tab=tab)
    exact = page.locator(".st-key-pictures svg.marks").first
    exact.locator(".mark-rect.role-mark path").nth(SOFT_13_AGAINST_2).tap()
    expect(exact).to_contain_text(f"13 against 2: {reading}")
    expect(exact).not_to_contain_text("Usable ace")
    expect(exact).to_contain_text("No usable ace")
