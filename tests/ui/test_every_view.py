"""What holds for every tab and preset of every page."""

from urllib.parse import parse_qs

import pandas as pd
import pytest

from benchmarks.site_map import NAMES, all_tabs, choices, page_named
from rlcore.ui import details
from rlcore.ui.controls import resolve
from rlcore.ui.rail import TRY
from tests.ui.visits import answer_of, click, prose, ran, settings_of, visit

TABS = [pytest.param(name, tab, id=f"{name}-{tab.label}") for name, tab in all_tabs()]
RESULT_TABS = [each for each in TABS if each.values[0] != "practice"]
PRESETS = [pytest.param(name, p, id=f"{name}-{p.question}") for name in NAMES for p in page_named(name).presets]
MOVED = {"alpha": 0.35, "td_alpha": 0.35, "mc_alpha": 0.3, "lam": 0.4, "epsilon": 0.3}
MOVES = [
    pytest.param(name, tab, control.name, id=f"{name}-{tab.label}-{control.name}")
    for name, tab in all_tabs()
    for control in tab.front
    if control.name in MOVED
]


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_tab_opens_on_a_cause_a_picture_and_a_next_step(name, tab):
    app, answer = visit(name, tab=tab.label), answer_of(name, tab=tab.label)
    assert not app.error
    assert len(tab.front) <= 4
    assert answer.cause
    assert answer.onward
    assert all(chart.proto.alt for chart in app.get("vega_lite_chart"))
    assert app.get("vega_lite_chart")

    for key in ("details", *(f"fold_{fold.label}" for fold in answer.folds)):
        app.session_state[key] = True
    ran(app)
    assert app.latex
    assert app.get("download_button")


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_snippet_gives_the_views_tables_and_a_valid_chart(name, tab):
    answer = answer_of(name, tab=tab.label, seed=3)
    answers = [answer, *(fold.answer() for fold in answer.folds)]
    names = {}
    exec(details.snippet(answers), names)
    for table in [t for each in answers for t in (*each.numbers, *(t for p in each.pictures for t in p.tables))]:
        pd.testing.assert_frame_equal(names[table.name], table.result)
    for shown in [picture.tables[0].result for picture in answer.pictures]:  # by "Show data"
        assert len(shown)
        assert all(pd.api.types.is_scalar(cell) and len(str(cell)) < 200 for cell in shown.iloc[-1])
    assert answer.numbers
    assert names["chart"].to_dict(validate=True)["vconcat"]


@pytest.mark.parametrize(("name", "tab", "control"), MOVES)
def test_a_slider_sends_new_rows_to_the_same_charts(name, tab, control):
    before, after = (answer_of(name, tab=tab.label, **moved) for moved in ({}, {control: MOVED[control]}))
    assert (
        settings_of(name, tab=tab.label).link() != settings_of(name, tab=tab.label, **{control: MOVED[control]}).link()
    )
    assert [picture.spec() for picture in before.pictures] == [picture.spec() for picture in after.pictures]


@pytest.mark.parametrize(("name", "preset"), PRESETS)
def test_a_preset_shows_its_answer_and_reset_undoes_it(name, preset):
    app, page = click(visit(name), preset.question), page_named(name)
    assert not app.error
    assert any(preset.answer in text.value for text in app.markdown)
    assert (app.title[0].value == preset.question) == (preset.shelf == TRY)
    assert set(app.query_params) == set(settings_of(name, preset.question).link())
    click(app, "Reset")
    assert set(app.query_params) <= set(map(page.kind.key, ("tab", "map", "text")))


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_the_next_step_carries_settings_that_its_page_takes(name, tab):
    target, _, query = answer_of(name, tab=tab.label).onward.address.partition("?")
    page = page_named(target)
    assert query
    assert all(key.startswith(page.kind.key("")) for key in parse_qs(query))
    assert not page.kind.from_link(page.defaults.tabs, parse_qs(query))[1]


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_a_tabs_controls_are_its_pages_and_offer_their_defaults(name, tab):
    s = page_named(name).defaults
    for control in tab.controls:
        assert s.controls()[control.name] is control
        default, offered = resolve(control.default, s), choices(control, s)
        assert not offered or set(default if isinstance(default, list) else [default]) <= set(offered), control.name


def test_a_table_past_the_limit_is_not_offered(monkeypatch):
    sizes = [table.result.size for table in details.tables([answer_of("cliff")]).values()]
    monkeypatch.setattr(details, "MAX_DOWNLOAD_CELLS", max(sizes) - 1)
    app = visit("cliff")
    app.session_state["details"] = True
    assert "is too large to download" in prose(ran(app))
    assert len(app.get("download_button")) == len(sizes) - sizes.count(max(sizes))
