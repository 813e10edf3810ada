from playwright.sync_api import expect

from tests.browser.reading import eventually, rest


def test_clicking_a_cell_opens_its_case_every_time(open_page):
    page = open_page("who_wins", across="States")
    cells = page.locator(".mark-rect.role-mark").first.locator("path")
    for cell, winner, query in ((24, "Monte Carlo", True), (11, "TD", False), (24, "Monte Carlo", True)):
        rest(page)
        cells.nth(cell).click(force=True)
        expect(page.locator(".stMain")).to_contain_text(f"Here {winner} wins")
        eventually(page, lambda query=query: ("wins_states=19" in page.url and "wins_initial=1" in page.url) == query)
