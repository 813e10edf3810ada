import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.charts.learning import error_curves, estimates_listed
from rlcore.charts.palette import hue_of, hues_of
from rlcore.naming import distinct_names
from rlcore.tables.learning import error_table, estimates_table, frame_episodes
from tests.checking.homework import n_step, td_zero

WALK, LONG, CLIFF = rl.RandomWalk(), rl.RandomWalk(19, left_reward=-1.0), rl.Grid.cliff()
SLOW, FAST, WILD = rl.NStepTD(1, 0.01), rl.NStepTD(1, 0.1), rl.TDLambda(1.0, 1.0)


def lines(chart):
    """The layer of the methods' lines, and its rows."""
    layer = next(each for each in chart.layer if "strokeDash" in each.to_dict()["encoding"])
    return layer.to_dict()["encoding"], layer.data


def labels(chart):
    return next(each.data for each in chart.layer if "label_y" in each.data)


def looks(chart):
    encoding, _ = lines(chart)
    return list(
        zip(encoding["color"]["scale"]["range"], map(tuple, encoding["strokeDash"]["scale"]["range"]), strict=True)
    )


@pytest.mark.parametrize(
    ("learners", "names"),
    [
        ([FAST, rl.MonteCarlo()], ["TD(0)", "Monte Carlo"]),
        ([SLOW, FAST], ["TD(0) (α = 0.01)", "TD(0) (α = 0.1)"]),
        ([FAST, FAST], ["TD(0) #1", "TD(0) #2"]),
        ([rl.MonteCarlo(), rl.MonteCarlo(alpha=0.1)], ["Monte Carlo (α = 1/N)", "Monte Carlo (α = 0.1)"]),
        ([FAST, rl.NStepTD(1, 0.1, power=0.7)], ["TD(0) (power = 0)", "TD(0) (power = 0.7)"]),
        ([rl.Sarsa(), rl.Sarsa(epsilon=0.2)], ["SARSA (ε = 0.1)", "SARSA (ε = 0.2)"]),
        (
            [rl.YourMethod(td_zero), rl.YourMethod(n_step, n=2)],
            ["Your method (td_zero)", "Your method (n_step, n = 2)"],
        ),
        ([FAST, FAST, rl.YourMethod(td_zero, name="TD(0) #1")], ["TD(0) #1 #1", "TD(0) #2", "TD(0) #1 #2"]),
    ],
)
def test_namesakes_are_told_apart_by_what_differs(learners, names):
    assert distinct_names(learners) == names


def test_every_table_names_each_method_once():
    methods = [SLOW, FAST, FAST, *(rl.SemiGradientTD(k * np.eye(5)) for k in (1, 2))]
    agents, size = [rl.Sarsa(), rl.Sarsa(alpha=0.1), rl.Sarsa()], {"runs": 2, "episodes": 3}
    race, cliff = rl.compare(WALK, methods, **size), rl.compare_agents(CLIFF, agents, **size)
    for table in (race.to_frame(), error_table(race), estimates_table(race, WALK.state_names)):
        assert table["method"].nunique() == 5
    assert race.to_frame()["name"].unique().tolist() == race.names
    yours = [rl.YourMethod(td_zero, name=name) for name in ("Mine", "Theirs")]
    assert rl.sweep(WALK, yours, **size)["name"].tolist() == ["Mine", "Theirs"]
    for result in (cliff, rl.watch_typical(cliff, 2), rl.sweep_agents(CLIFF, agents, "epsilon", [0.1], **size)):
        assert result.to_frame()["agent"].nunique() == 3
    assert list(hues_of(*methods)) == error_table(race)["method"].unique().tolist()
    assert len(set(hues_of(*methods).values())) == 5


def test_a_race_draws_each_methods_mean_error_under_a_verdict():
    race = rl.compare(WALK, [SLOW, FAST], episodes=30)
    chart = race.chart()
    encoding, rows = lines(chart)
    for name, summary in zip(race.names, race.summaries, strict=True):
        assert_allclose(rows[rows["method"] == name][["x", "y"]].T, [race.episodes, summary.rmse.mean(axis=0)])
    assert chart.title.text == "TD(0) (α = 0.1) has the lowest error after 30 episodes"
    assert labels(chart)["label"].tolist() == race.names
    assert encoding["color"]["legend"] is encoding["strokeDash"]["legend"] is None
    assert encoding["color"]["scale"]["range"] == [hue_of(FAST)] * 2


def test_a_line_that_lies_on_another_is_dashed():
    chart = rl.compare(WALK, [rl.YourMethod(td_zero, name="Mine"), FAST], runs=5, episodes=10).chart()
    assert chart.title.text == "Mine and TD(0) have the same error after 10 episodes"
    assert len({dash for _, dash in looks(chart)}) == 2


def test_the_most_methods_all_look_different_and_their_labels_keep_apart():
    methods = [rl.NStepTD(1, k / 100) for k in range(40)]
    chart = rl.compare(WALK, methods, runs=2, episodes=300).chart()
    low, high = lines(chart)[0]["y"]["scale"]["domain"]
    assert len(set(looks(chart))) == 40
    assert np.diff(np.sort(labels(chart)["label_y"])).min() / (high - low) * chart.height > 15
    assert chart.to_dict()
    with pytest.raises(ValueError, match="room for 40 methods"):
        rl.compare(WALK, [*methods, FAST], runs=1, episodes=1).chart()


def test_the_sweep_of_figure_7_2_names_its_winner_and_marks_each_best_step_size():
    sweep = rl.sweep_alphas(LONG, [rl.NStepTD(n) for n in (1, 4, 64)])
    chart = sweep.chart()
    rows = lines(chart)[1]
    assert chart.title.text.startswith("4-step TD has the lowest error")
    assert_allclose(rows[rows["has_dot"]]["y"], sweep.rmse.min(axis=1))


def test_on_the_cliff_sarsa_earns_more_than_q_learning_and_less_than_the_best():
    chart = rl.compare_agents(CLIFF, [rl.QLearning(), rl.Sarsa()], runs=20).chart()
    assert chart.title.text == "SARSA earns the most late in training"
    assert labels(chart).set_index("label")["y"]["the best policy"] == pytest.approx(-13)


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: rl.predict(WALK, FAST, runs=1, episodes=1), "TD(0) has an error of"),
        (lambda: rl.predict(WALK, FAST, initial=WALK.true_values(), checkpoints=[0]), "error of 0 after 0"),
        (lambda: rl.predict(LONG, WILD), "diverges"),
        (lambda: rl.compare(LONG, [WILD, WILD], checkpoints=[100]), "Every method diverges"),
        (lambda: rl.compare(LONG, [WILD, FAST]), "TD(0) has the lowest"),
        (lambda: rl.compare(WALK, [SLOW, FAST], runs=1), "too close to call"),
        (lambda: rl.compare(WALK, [SLOW, FAST, FAST], episodes=30), "no clear winner"),
        (lambda: rl.sweep_alphas(LONG, [WILD], [1.0]), "diverge at every step size"),
        (lambda: rl.sweep_alphas(WALK, [rl.MonteCarlo()]), "no step size"),
        (lambda: rl.sweep_alphas(WALK, [FAST], np.linspace(0, 1, 600), runs=2), "lowest error at α"),
        (lambda: rl.control(CLIFF, rl.Sarsa(), runs=1, episodes=1), "SARSA earns"),
        (lambda: rl.control(CLIFF, rl.Sarsa(), runs=2, checkpoints=[5, 50]), "in episode 50"),
    ],
)
def test_an_odd_result_still_gives_a_sound_chart(job, words):
    chart = job().chart()
    low, high = lines(chart)[0]["y"]["scale"]["domain"]
    assert words in chart.title.text
    assert low < high
    assert all(np.isfinite(layer.data.select_dtypes("number")).all(axis=None) for layer in chart.layer)
    assert chart.to_dict()


def test_a_wrong_table_is_an_error_and_not_an_empty_chart():
    race = rl.compare(WALK, [SLOW, FAST], runs=2, episodes=3)
    hues = hues_of(SLOW, FAST)
    for job, words in [
        (lambda: error_curves(race.to_frame(), hues, (0.1, 1)), "lacks 'after'.*error_table"),
        (lambda: error_curves(race, hues, (0.1, 1)), "must be a DataFrame"),
        (lambda: error_curves(error_table(race), hues_of(rl.MonteCarlo()), (0.1, 1)), "no colour for TD"),
        (lambda: estimates_listed(pd.DataFrame(), hues, (0, 1), ["A"]), "estimates_table"),
        (lambda: error_table(rl.predict(WALK, FAST)), "result of rl.compare"),
    ]:
        with pytest.raises(ValueError, match=words):
            job()


def test_each_agent_has_a_colour_of_its_own():
    kinds = [kind for kind in rl.agent_kinds() if kind.__module__.startswith("rlcore")]
    assert len({hue_of(kind()) for kind in kinds}) == len(kinds)


def test_the_lines_of_the_notebook_from_release_0_2_0_still_draw():
    methods = [rl.MonteCarlo(), FAST]
    race, hues = rl.compare(WALK, methods, runs=5, episodes=50), hues_of(*methods)
    titles = [f"After {episodes} episodes" for episodes in frame_episodes(50)]
    errors = error_curves(error_table(race), hues, span=(0.02, 1))
    values = estimates_listed(estimates_table(race, WALK.state_names), hues, (0, 1), titles)
    for chart in (errors, values):
        (rows,) = chart.properties(width=500).to_dict()["datasets"].values()
        assert {row["method"] for row in rows} == {"Monte Carlo", "TD(0)"}
