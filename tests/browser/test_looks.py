import pytest
from axe_playwright_python.sync_playwright import Axe

from benchmarks.harness import PHONE
from benchmarks.site_map import all_tabs

# Text that reaches past the edge of its chart.
CLIPPED = """() => [...document.querySelectorAll('[data-testid=stVegaLiteChart] svg')].flatMap(svg => {
    const edge = svg.getBoundingClientRect();
    return [...svg.querySelectorAll('text')].filter(text => {
        const box = text.getBoundingClientRect();
        return box.width && text.getAttribute('opacity') !== '0' &&
            (box.left < edge.left - 2 || box.right > edge.right + 2 ||
             box.top < edge.top - 4 || box.bottom > edge.bottom + 4);
    }).map(text => text.textContent);
})"""


@pytest.mark.parametrize(("name", "tab"), [(name, tab.label) for name, tab in all_tabs()])
@pytest.mark.parametrize("view", [{}, {"size": PHONE, "color_scheme": "dark"}], ids=["light laptop", "dark phone"])
def test_nothing_is_clipped_and_axe_finds_nothing_serious(name, tab, view, open_page):
    page = open_page(name, view, tab=tab)
    page.wait_for_timeout(400)
    assert page.evaluate(CLIPPED) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    violations = Axe().run(page, context="[data-testid=stMain]").response["violations"]
    serious = [
        (v["id"], [node["html"][:150] for node in v["nodes"]])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    assert serious == []


@pytest.mark.parametrize("view", [{}, {"size": PHONE}], ids=["laptop", "phone"])
def test_nothing_is_clipped_in_the_replay_of_a_long_walk(view, open_page):
    page = open_page("one_episode", view, states=31, steps=500)
    page.wait_for_timeout(400)
    assert page.evaluate(CLIPPED) == []
