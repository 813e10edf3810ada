import pytest
import streamlit as st

from benchmarks.site_map import all_tabs, choices
from rlcore.ui.controls import Settings, Slider, Steps, resolve
from tests.ui.visits import charts, visit

# Another episode has another number of frames, which is part of the spec, and starts its replay afresh.
SLIDERS = [
    pytest.param(name, tab, control, id=f"{name}-{tab.label}-{control.name}")
    for name, tab in all_tabs()
    for control in tab.front
    if isinstance(control, Slider | Steps) and (tab.label, control.name) != ("Your replay", "number")
]


@pytest.mark.parametrize(("name", "tab", "slider"), SLIDERS)
def test_a_slider_changes_only_the_data_since_a_new_spec_rebuilds_the_chart(name, tab, slider):
    settings = Settings(tab=tab.label)
    for control in tab.controls:
        setattr(settings, control.name, resolve(control.default, settings))
    options = choices(slider, settings)
    here = options.index(getattr(settings, slider.name))
    moved = options[here + 1 if here + 1 < len(options) else here - 1]

    before, after = charts(visit(name, tab=tab.label)), charts(visit(name, tab=tab.label, **{slider.name: moved}))
    assert before
    assert [chart[:2] for chart in after] == [chart[:2] for chart in before]


@pytest.mark.parametrize(("name", "tab"), [(name, tab.label) for name, tab in all_tabs() if name != "practice"])
def test_a_cached_result_draws_exactly_what_a_fresh_one_does(name, tab):
    st.cache_data.clear()
    fresh, cached = ([chart.proto for chart in visit(name, tab=tab).get("vega_lite_chart")] for _ in range(2))
    assert fresh
    assert fresh == cached
