import pytest
from playwright.sync_api import expect

from rlcore.exercises import make_problem
from tests.browser.reading import chart_text, eventually, pictures, sentences, type_into

SCRUBBER = ".vega-bind input[type=range]"


def test_the_replay_steps_scrubs_and_plays_with_no_rerun(open_page):
    page = open_page("one_episode", states=31, steps=500, right_method="Accumulating TD(λ)")
    page.wait_for_timeout(500)
    sent = len(page.sent)
    page.get_by_text("Step ▶").click()
    eventually(page, lambda: "Step 2 of" in chart_text(page))
    page.locator(SCRUBBER).fill("300")
    eventually(page, lambda: "Step 300 of" in chart_text(page))
    page.get_by_label("Play", exact=True).check()
    eventually(page, lambda: int(page.locator(SCRUBBER).input_value()) > 305)
    page.get_by_label("Play", exact=True).uncheck()
    paused = pictures(page)
    page.wait_for_timeout(500)
    assert pictures(page) == paused
    assert len(page.sent) == sent


@pytest.mark.parametrize(
    ("name", "tab", "said"),
    [("random_walk", "Learning", "Estimates after 3 episodes"), ("cliff", "Inside the agents", "After 3 episodes")],
)
def test_training_scrubs_with_no_rerun(name, tab, said, open_page):
    page = open_page(name, tab=tab)
    page.wait_for_timeout(500)
    sent = len(page.sent)
    page.locator(SCRUBBER).fill("3")
    eventually(page, lambda: said in chart_text(page))
    assert len(page.sent) == sent


def test_scrubbing_moves_the_lines_to_that_point_of_learning_and_back(open_page):
    def shapes(page):
        estimates = page.get_by_test_id("stVegaLiteChart").nth(1)
        marks = estimates.locator(".role-mark:is(.mark-line, .mark-area, .mark-symbol) path")
        return sorted(marks.evaluate_all("marks => marks.map(m => m.getAttribute('d') + m.getAttribute('transform'))"))

    page, early = open_page("random_walk"), shapes(open_page("random_walk", episodes=5))
    late = shapes(page)
    assert early != late
    for percent, expected in (("5", early), ("100", late)):
        page.locator(SCRUBBER).fill(percent)
        page.wait_for_timeout(500)
        assert shapes(page) == expected


# Notes, for each frame that the browser paints, the first chart's height and number of texts.
FILM = """() => { window.film = [];
    (function shoot() {
        const chart = document.querySelector('[data-testid=stVegaLiteChart]');
        film.push([chart.offsetHeight, chart.querySelectorAll('text').length]);
        requestAnimationFrame(shoot);
    })() }"""


@pytest.mark.parametrize(
    ("name", "settings", "slider"),
    [
        ("sweep", {}, "States"),
        ("cliff", {}, "Episodes"),
        ("one_episode", {"tab": "Your replay", "text": "A,1\nA,0,B,0,C,1", "number": 1}, "Episode"),  # a new spec
    ],
)
def test_a_chart_neither_blanks_nor_jumps_while_it_updates(name, settings, slider, open_page):
    page = open_page(name, **settings)
    page.wait_for_timeout(500)
    before = pictures(page)
    page.evaluate(FILM)
    page.locator(f"input[aria-label='{slider}']").press("ArrowRight")
    eventually(page, lambda: pictures(page) != before)
    page.wait_for_timeout(300)
    heights, texts = zip(*page.evaluate("film"), strict=True)
    assert len(set(heights)) == 1
    assert min(texts) > 0


def test_the_details_return_once_bad_text_is_mended(open_page):
    page = open_page("your_map", map="S#G")
    page.get_by_text("Update rule, data and code").click()
    page.wait_for_timeout(500)
    type_into(page.locator("textarea:visible"), "S.G")
    expect(page.get_by_test_id("stCode")).to_contain_text("S.G")
    with page.expect_download() as download:
        page.get_by_role("button", name="comparison.csv").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("agent,episode,mean_return")


def test_a_line_has_a_tooltip(open_page):
    page = open_page("sweep")
    chart = page.get_by_test_id("stVegaLiteChart").first
    chart.hover()
    chart.locator(".mark-symbol path[opacity='0']").nth(25).hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("n = 1")


def test_a_dot_below_a_log_axis_is_not_drawn(open_page):
    chart = open_page("bias_variance", tab="By episode").get_by_test_id("stVegaLiteChart").first
    floor = chart.locator("path.background").first.bounding_box()
    centres = [(box := dot.bounding_box())["y"] + box["height"] / 2 for dot in chart.locator(".mark-symbol path").all()]
    assert floor["y"] < max(centres) <= floor["y"] + floor["height"] + 1


def test_clicking_paints_and_a_second_click_rubs_out(open_page):
    page = open_page("your_map", map="S..G\n.##.")
    for expected in ("SC.G\n.##.", "S..G\n.##.", "SC.G\n.##."):
        box = page.locator(".mark-symbol.role-mark path[opacity='0.09']").first.bounding_box()
        page.mouse.click(box["x"] + 1.5 * box["width"], box["y"] + 0.25 * box["height"])
        expect(page.locator("textarea:visible")).to_have_value(expected)
        eventually(page, lambda text=expected: ("SC.G" in page.url) == ("C" in text))
        expect(page.get_by_text("unreachable")).to_have_count(int("C" in expected))
        page.wait_for_timeout(500)


def test_clicking_a_cell_of_the_winner_map_opens_its_case(open_page):
    page = open_page("who_wins", across="States")
    page.locator(".mark-rect.role-mark path").last.click(position={"x": 9, "y": 9})
    eventually(page, lambda: "wins_states=19" in page.url and "wins_initial=1" in page.url)
    eventually(page, lambda: "step size, Monte Carlo" in str(sentences(page)))


def test_a_long_job_shows_progress_and_gives_way(open_page):
    page = open_page("cliff", agents=["SARSA", "SARSA(λ)"], runs=200, episodes=5000, cap=100, seed=77)
    page.get_by_role("tab", name="Sweeps").click()
    expect(page.get_by_text("Learning…")).to_be_visible(timeout=30_000)
    page.get_by_role("radiogroup", name="Sweep over").get_by_text("ε").click()
    seen = []
    eventually(page, lambda: seen.append(str(sentences(page))) or "(ε = " in seen[-1])
    assert "(α = " not in str(seen)


def test_practice_tells_a_slip_and_then_accepts_the_answer(open_page):
    page, problem = open_page("practice", level="2 Apply", seed=4), make_problem("discounted_return", 4)
    reply = page.get_by_label("Your answer")
    reply.fill(str(problem.slips["discounted_first"]))
    reply.press("Enter")
    expect(page.get_by_text("You discounted the first reward too")).to_be_visible()
    reply.fill(f"{problem.answer:.2f}".replace(".", ",").replace("-", "−"))
    reply.press("Enter")
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    expect(page.get_by_text("Level 2 Apply: 1 of 5")).to_be_visible()
    page.get_by_role("button", name="Another like this").click()
    expect(reply).to_have_value("")
    eventually(page, lambda: "practice_seed=5" in page.url)


@pytest.mark.parametrize("name", ["[x](y)", "<b>$a$</b>", ":red[*a*]", ":smile:", "www.a.com", "a@b.com", "`a`--b\\"])
def test_names_stay_plain_text(name, open_page):
    page = open_page("one_episode", tab="Your episodes", text=f"{name},0,B,0\nB,1")
    assert f"most about {name}." in " ".join(sentences(page)).replace("\u2060", "")
    assert name in chart_text(page)
    type_into(page.locator("textarea:visible"), f"A,{name}")
    expect(page.get_by_test_id("stAlert")).to_be_visible()
    assert repr(name) in page.get_by_test_id("stAlert").inner_text().replace("\u2060", "")
    expect(page.locator("[data-testid=stTabs] :is(a[href], .katex)")).to_have_count(0)
