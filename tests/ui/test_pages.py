import altair as alt
import numpy as np
import pandas as pd
import pytest

from benchmarks.site_map import NAMES, all_tabs, choices, page_named
from rlcore.ui.controls import Settings, resolve
from rlcore.ui.details import Details
from rlcore.ui.views.practice.catalogue import BY_KIND, TITLES
from rlcore.ui.views.start.guide import ROUTE
from tests.ui.visits import charts, click, prose, ran, visit

TABS = [pytest.param(name, tab, id=f"{name}-{tab.label}") for name, tab in all_tabs()]
RESULT_TABS = [each for each in TABS if each.values[0] != "practice"]
PRESETS = [pytest.param(name, p, id=p.question) for name in NAMES for p in page_named(name).presets]


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_a_tab_opens_on_a_result_whose_code_gives_its_numbers(name, tab, monkeypatch):
    drawn, draw = [], Details.draw
    monkeypatch.setattr(Details, "draw", lambda details: (drawn.append(details), draw(details)))
    app = visit(name, tab=tab.label, seed=3)
    assert not app.error
    assert len(tab.front) + len(tab.side) <= 5
    assert all(alt_text for alt_text, _, _ in charts(app))
    assert charts(app)

    app.session_state["details"] = True
    ran(app)
    assert app.latex
    assert app.get("download_button")
    names = {}
    exec(app.code[0].value, names)
    for call in drawn[-1].tables:
        result = names[call.name]
        pd.testing.assert_frame_equal(result if isinstance(result, pd.DataFrame) else result.to_frame(), call.table())


@pytest.mark.parametrize("name", ["random_walk", "one_episode", "your_map"])
def test_every_kind_of_chart_is_valid_vega_lite(name):
    for _, spec, _ in charts(visit(name)):
        for param in spec["params"]:
            param.pop("on", None)  # Vega's, and passed through
        alt.LayerChart.validate(spec)


@pytest.mark.parametrize(("name", "tab"), RESULT_TABS)
def test_axes_and_specs_hold_still_while_alpha_lambda_or_epsilon_moves(name, tab):
    def stage(app):
        return [(spec, data["frame"].drop(columns="stamp", errors="ignore").to_dict()) for _, spec, data in charts(app)]

    moved = {"alpha": 0.75, "td_alpha": 0.75, "mc_alpha": 0.3, "lam": 0.4, "epsilon": 0.3}
    names = (
        {control.name for control in tab.front} - {"alpha"}
        if tab.label.startswith("Your")
        else {c.name for c in tab.front}
    )
    changes = {key: value for key, value in moved.items() if key in names}
    assert stage(visit(name, tab=tab.label, **changes)) == stage(visit(name, tab=tab.label))


@pytest.mark.parametrize(("name", "preset"), PRESETS)
def test_a_preset_sets_its_controls_and_reset_undoes_it(name, preset):
    app, key = click(visit(name), preset.question), page_named(name).key
    assert not app.error
    assert [info.value for info in app.info] == [preset.note]
    assert {setting: app.session_state[key(setting)] for setting in preset.settings} == preset.settings
    click(app, "Reset")
    assert set(app.query_params) <= {key("tab"), key("map"), key("text")}


@pytest.mark.parametrize(
    ("name", "preset", "said"),
    [
        ("random_walk", None, "TD(0) leads early, and the curves cross near episode"),
        ("random_walk", None, "constant step size causes"),
        ("random_walk", "Who wins with equal step sizes?", "TD(0) has the lower error"),
        ("random_walk", "What if rewards are noisy?", "TD(0) has the lower error"),
        ("sweep", None, "n-step TD does best at n = 4"),
        ("sweep", "Does a longer walk want a longer look?", "n-step TD does best at n = 16"),
        ("cliff", None, "Yet Q-learning has the better greedy policy, −13.0 against −17.0"),
        ("cliff", "How does Monte Carlo fare?", "learns from the return up to the cut"),
        ("bias_variance", None, "TD(0) is biased by 0.157 and Monte Carlo shows no clear bias"),
        ("bias_variance", None, "the step sizes differ as well as the targets"),
        ("bias_variance", "Who is biased at equal step sizes?", "in size TD(0) has the lower bias"),
        ("bias_variance", "Why does TD's error dip and rise?", "and rose again"),
        ("one_episode", "Book: Example 6.4", "Batch Monte Carlo says 0, the mean"),
        ("one_episode", "First or every visit?", "gets 5, and every-visit counts them all and gets 4"),
        ("traces", "When do the two views part?", "agree to rounding"),
        ("who_wins", "When does Monte Carlo really win?", "step size, Monte Carlo (α = 1/N"),
        ("who_wins", "Does the middle beat both ends?", "step size, True online TD(λ = 0.5)"),
        ("endless", "What if it never ends?", "Monte Carlo never updates"),
        ("your_map", "How often does ε = 0 lock Monte Carlo in?", "Monte Carlo −7.0"),
        ("your_map", "How far does one reward travel?", "moved so far: 1 for SARSA, 4 for n-step SARSA"),
    ],
)
def test_a_page_teaches_its_lesson(name, preset, said):
    assert said in prose(click(visit(name), preset) if preset else visit(name))


def test_which_is_more_biased_depends_on_the_state():
    assert "Monte Carlo has the lower bias" in prose(visit("bias_variance", mc_alpha=0.1, state="B"))


def test_methods_that_learn_alike_show_no_clear_difference():
    app = visit("random_walk", td="λ-return", lam=1.0, visits="every", mc_alpha=0.1)
    assert "no clear difference" in prose(app)
    assert "cross" not in prose(app)


def test_divergence_is_labelled_and_leaves_the_axis_alone():
    app = visit("random_walk", td="Accumulating TD(λ)", lam=1.0, td_alpha=0.9)
    assert "diverged in 100% of runs" in prose(app)
    wild, calm = charts(app)[-1][2], charts(visit("random_walk"))[-1][2]
    assert wild["texts"]["text"].str.contains("diverged").any()
    assert wild["frame"].equals(calm["frame"])


def test_the_boards_stay_in_place_when_painting_blocks_the_goal():
    open_map, blocked = (charts(visit("your_map", map=rows))[0][2]["frame"] for rows in ("S.G", "SCG"))
    assert open_map.equals(blocked)


def test_checking_with_no_answer_asks_for_one():
    app = visit("practice")
    assert not app.warning
    assert click(app, "Check").warning[0].value.endswith("an answer first.")


def test_new_sample_changes_the_numbers():
    app = visit("cliff")
    assert prose(app) != prose(click(app, "New sample"))


@pytest.mark.parametrize(("name", "query"), [*(stop[1:] for stop in ROUTE), *(entry[2:] for entry in BY_KIND.values())])
def test_a_link_between_pages_carries_settings_that_its_page_takes(name, query):
    kept = visit(name, query).query_params
    assert set(kept) == set(query)


@pytest.mark.parametrize(("level", "title"), [(level, title) for level, titles in TITLES.items() for title in titles])
def test_every_practice_problem_opens_and_offers_another(level, title):
    app = visit("practice", level=level, problem=title)

    def shown():
        return prose(app), [radio.options for radio in app.radio]

    before = shown()
    click(app, "Another like this")
    assert shown() != before


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_each_default_is_one_of_its_controls_choices(name, tab):
    settings = Settings()
    for control in tab.controls:
        default, offered = resolve(control.default, settings), choices(control, settings)
        assert not offered or set(default if isinstance(default, list) else [default]) <= set(offered), control.name
        setattr(settings, control.name, default)


def test_a_large_error_is_drawn_whole_so_that_its_parts_keep_their_shares():
    _, _, layers = charts(visit("bias_variance", episodes=1000, td_alpha=1.0))[-1]
    # At α = 1, TD's V(A) ends at 0, so its error is all bias²: (1/6)².
    assert layers["boxes"]["y2"].max() == pytest.approx(1 / 36, rel=0.01)
    assert layers["boxes"]["y2"].max() < layers["frame"]["y_high"][0]


@pytest.mark.parametrize(
    ("agents", "said"),
    [
        (["SARSA", "Q-learning"], "at α = 0.5"),
        (["Monte Carlo", "SARSA"], "at α = 0.5 (Monte Carlo: α = 0.1)"),
        (["Monte Carlo"], "at α = 0.1"),
    ],
)
def test_the_exploration_sweep_names_each_step_size_in_use(agents, said):
    _, _, layers = charts(visit("cliff", tab="Sweeps", swept="ε", agents=agents, episodes=5, runs=5))[0]
    assert layers["texts"]["text"][0].endswith(said)


def test_the_replay_says_what_its_bars_cannot_show():
    wild = {"right_method": "Accumulating TD(λ)", "lam": 1.0, "alpha": 1.0, "steps": 100}
    assert "run off the chart, as far as" in prose(visit("one_episode", **wild))
    assert "−33237 ↓" in set(charts(visit("one_episode", **wild))[0][2]["texts"]["text"])
    assert prose(visit("one_episode", tab="Your replay")).count("nothing moves") == 1
    assert not {"off", "nothing"} & set(prose(visit("one_episode")).split())


def dots_and_axis_end(app):
    layers = [layers for _, _, layers in charts(app)]
    dots = [each["markers"].query("shape == 'circle'")["x"] for each in layers]
    return np.concatenate(dots), layers[0]["frame"]["x_high"][0]


def test_noise_shrinks_every_best_step_size_and_then_their_axis():
    quiet, whole_axis = dots_and_axis_end(visit("sweep"))
    noisy, _ = dots_and_axis_end(click(visit("sweep"), "What does noise do to the best step size?"))
    assert (noisy < quiet).all()
    drowned, short_axis = dots_and_axis_end(visit("sweep", states=51, noise=1.0))
    assert drowned.max() < short_axis == whole_axis / 10
