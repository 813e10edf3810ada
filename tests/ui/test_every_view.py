"""What holds for every tab and preset of every page."""

import ast
from urllib.parse import parse_qs

import pandas as pd
import pytest

import rlcore as rl
from rlcore.ui import details
from rlcore.ui.controls import Look, Menu, Several, Switch, Toggle, resolve
from rlcore.ui.site import NAMES, all_tabs, choices, page_named
from rlcore.ui.text import BadInputError
from tests.ui.visits import answer_of, click, prose, ran, settings_of, unmarked, visit

TABS = [pytest.param(name, tab, id=f"{name}-{tab.name}") for name, tab in all_tabs()]
RESULT_TABS = [each for each in TABS if each.values[0] != "practice"]
PRESETS = [
    pytest.param(name, tab, preset, id=f"{name}-{preset.question}")
    for name, tab in all_tabs()
    for preset in (*tab.presets, *tab.book)
]
MOVED = {"alpha": 0.35, "td_alpha": 0.3, "mc_alpha": 0.3, "lam": 0.4, "epsilon": 0.3, "small": 0.05, "large": 0.5}
MOVES = [
    pytest.param(name, tab, control.name, id=f"{name}-{tab.name}-{control.name}")
    for name, tab in all_tabs()
    for control in tab.front
    if control.name in MOVED
]


def under_each_option(name, tab):
    """The tab's defaults, and then each other option of each menu and switch."""
    yield (s := settings_of(name, tab=tab.name))
    for control in tab.controls:
        if isinstance(control, Look | Menu | Switch | Toggle | Several):
            options = [[each] if isinstance(control, Several) else each for each in choices(control, s)]
            yield from (s.changed(control.at(each)) for each in options if each != s.value_of(control))


@pytest.mark.parametrize("name", [name for name in NAMES if name != "start"])
def test_a_page_has_at_most_three_tabs_with_plain_names(name):
    tabs = page_named(name).tabs
    assert len(tabs) <= 3
    assert all(tab.name.isascii() and tab.name.isalpha() and tab.name.islower() for tab in tabs)


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_a_tab_shows_at_most_three_controls_and_three_questions(name, tab):
    assert len(tab.presets) + len(tab.elsewhere) <= 3
    for s in under_each_option(name, tab):
        assert sum(resolve(control.enabled, s) for control in tab.front) <= 3


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_tab_opens_on_an_answer_a_picture_and_a_next_step(name, tab):
    app, answer = visit(name, tab=tab.name), answer_of(name, tab=tab.name)
    assert not app.error
    assert answer.sentence
    assert answer.onward or tab is page_named("start").tabs[-1]  # which offers all four main pages
    assert all(chart.proto.alt for chart in app.get("vega_lite_chart"))
    assert app.get("vega_lite_chart")

    app.session_state["details"] = app.session_state["more"] = True
    ran(app)
    assert app.latex
    assert app.get("download_button")


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_snippet_gives_the_views_tables_and_a_valid_chart(name, tab):
    answer, names = answer_of(name, tab=tab.name, seed=3), {}
    exec(details.snippet(answer), names)
    for table in (*answer.numbers, *(table for picture in answer.pictures for table in picture.tables)):
        pd.testing.assert_frame_equal(names[table.name], table.result)
    assert names["chart"].to_dict(validate=True)["vconcat"]


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_under_each_option_a_snippet_compiles_and_gives_each_name_one_meaning(name, tab):
    for s in under_each_option(name, tab):
        try:
            code = details.snippet(tab.view(s))
        except (BadInputError, rl.TooLargeError):
            assert s.link() != settings_of(name, tab=tab.name).link()
            continue
        given = [line.targets[0].id for line in ast.parse(code).body if isinstance(line, ast.Assign)][:-1]
        assert sorted(given) == sorted(set(given)), s.link()


@pytest.mark.parametrize(("name", "tab", "control"), MOVES)
def test_a_slider_sends_new_rows_to_the_same_charts(name, tab, control):
    before, after = (settings_of(name, tab=tab.name, **moved) for moved in ({}, {control: MOVED[control]}))
    assert before.link() != after.link()
    assert [each.spec() for each in tab.view(before).pictures] == [each.spec() for each in tab.view(after).pictures]


@pytest.mark.parametrize(("name", "tab", "preset"), PRESETS)
def test_a_presets_claim_holds_on_several_seeds(name, tab, preset):
    for seed in range(4):
        verdict = answer_of(name, preset.question, seed=seed).verdict
        assert preset.claim(verdict), (seed, verdict)


@pytest.mark.parametrize(("name", "tab", "preset"), PRESETS)
def test_a_preset_shows_its_answer_and_reset_undoes_it(name, tab, preset):
    app, page = visit(name, tab=tab.name), page_named(name)
    if preset in tab.book:
        app.session_state["more"] = True
        ran(app)
        app.session_state["more"] = True
    click(app, preset.question)
    assert not app.error
    assert unmarked(preset.answer) in prose(app)
    assert (app.title[0].value == preset.question) == (preset in tab.presets)
    assert set(app.query_params) == set(settings_of(name, preset.question).link())
    click(app, "Reset")
    assert set(app.query_params) <= set(map(page.kind.key, ("tab", "map", "text")))


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_link_to_another_view_carries_settings_that_its_page_takes(name, tab):
    for _, address in filter(None, (answer_of(name, tab=tab.name).onward, *tab.elsewhere)):
        target, _, query = address.partition("?")
        page, link = page_named(target), parse_qs(query)
        assert link[page.kind.key("tab")][0] in page.defaults.tabs
        assert all(key.startswith(page.kind.key("")) for key in link)
        assert not page.kind.from_link(page.defaults.tabs, link)[1]


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_a_tabs_controls_are_its_pages_and_offer_their_defaults(name, tab):
    s = page_named(name).defaults
    for control in tab.controls:
        assert s.controls()[control.name] is control
        default, offered = resolve(control.default, s), choices(control, s)
        assert not offered or set(default if isinstance(default, list) else [default]) <= set(offered), control.name


def test_a_table_past_the_limit_is_not_offered(monkeypatch):
    sizes = [table.result.size for table in details.tables(answer_of("random_walk")).values()]
    monkeypatch.setattr(details, "MAX_DOWNLOAD_CELLS", max(sizes) - 1)
    app = visit("random_walk")
    app.session_state["details"] = True
    assert "is too large to download" in prose(ran(app))
    assert len(app.get("download_button")) == len(sizes) - sizes.count(max(sizes))
