import numpy as np
import pytest

import rlcore as rl
from rlcore.ui.views.bias_variance.settings import BY_EPISODE, TARGETS, VISITS, Bias
from rlcore.ui.views.start import noisy_or_biased
from tests.ui.visits import answer_of, said, settings_of


def table(answer, name):
    return next(each for picture in answer.pictures for each in picture.tables if each.name == name).result


@pytest.mark.parametrize(
    ("preset", "settings", "lesson"),
    [
        (None, {}, "TD(0) is biased by 0.157 and Monte Carlo shows no clear bias"),
        (None, {}, "further off than its targets: it began at 0.5"),
        (None, {"tab": BY_EPISODE}, "leaves A for the last time, it goes left, to lower values, unusually often"),
        (
            None,
            {"tab": BY_EPISODE, "which": "D"},
            "leaves D for the last time, it goes right, to higher values, unusually often",
        ),
        (None, {"tab": BY_EPISODE, "which": "C"}, "at C next to none shows"),
        (None, {}, "step sizes differ as well as the targets"),
        (None, {"mc_alpha": 0.1, "visits": "every"}, "targets alone"),
        (None, {"state": "C"}, "neither method shows a clear bias"),
        ("Does a constant α bias Monte Carlo too?", {}, "both are biased, and in size TD(0) has the lower bias"),
        ("Does a constant α bias Monte Carlo too?", {"state": "B"}, "Monte Carlo has the lower bias"),
        ("Does a constant α bias Monte Carlo too?", {}, "skips revisits"),
        ("Is a plain average of returns always unbiased?", {}, "both are biased"),
        ("Is TD biased if it starts at the truth?", {}, "no clear dip"),
        ("Does TD's dip survive averaging over states?", {}, "cancel for a while, so the error dips at episode 21"),
        (None, {"tab": BY_EPISODE, "initial": 0.0, "which": "All", "td_alpha": 0.15}, "no clear dip"),
        (None, {"tab": BY_EPISODE, "states": 27, "runs": 100, "horizon": 5}, "(simulated)"),
        (None, {"tab": VISITS, "right": 0.05, "runs": 100}, "too small to see"),
        (None, {"tab": TARGETS, "ahead": "full"}, "With the full return,"),
        (None, {"tab": TARGETS, "learned": 0}, "between n = 4 and n = 5. Here looking further only trades"),
        (None, {"tab": TARGETS, "learned": 100}, "No n gives a biased target"),
        ("Is every-visit Monte Carlo biased at γ = 1?", {}, "no bias either"),
    ],
)
def test_the_page_teaches_its_lesson(preset, settings, lesson):
    assert lesson in said("bias_variance", preset, **settings)


def test_the_first_screen_labels_where_each_target_comes_from():
    bars = table(answer_of("bias_variance"), "target_bars")
    assert bars[["method", "value", "label"]].to_numpy().tolist() == [
        ["Monte Carlo", 0, "left end"],
        ["Monte Carlo", 1, "right end"],
        ["TD(0)", 0, "left end"],
        ["TD(0)", 0.5, "guess for B"],
    ]
    assert bars["share"].to_numpy() == pytest.approx([5 / 6, 1 / 6, 1 / 2, 1 / 2], abs=0.03)


def test_noisy_targets_all_stay_in_their_pile():
    bars = table(answer_of("bias_variance", noise=1.0, states=19, runs=200), "target_bars")
    assert bars.groupby("method")["share"].sum().to_numpy() == pytest.approx(1)
    assert bars["value"].min() < -10


def test_after_one_episode_two_runs_in_five_hold_the_first_guess():
    bars = table(answer_of("bias_variance", "Is a plain average of returns always unbiased?"), "estimate_bars")
    assert bars.query("method == 'Monte Carlo' and value == 0.5")["share"].item() == pytest.approx(0.4, abs=0.03)


def test_the_first_guess_and_the_latest_steps_pull_opposite_ways():
    sources = table(answer_of("bias_variance", tab=BY_EPISODE), "sources").pivot_table("bias", "episode", "source")
    assert sources.iloc[0].to_dict() == pytest.approx({"first guess": 1 / 3, "latest steps": 0, "sum": 1 / 3})
    assert sources["first guess"].iloc[-1] == pytest.approx(0, abs=0.002)
    from_truth = table(answer_of("bias_variance", "Is TD biased if it starts at the truth?"), "sources")
    assert from_truth["bias"].iloc[-1] == pytest.approx(sources["latest steps"].iloc[-1])
    assert from_truth["bias"].iloc[-1] == pytest.approx(-0.027, abs=0.001)


def test_an_episodes_last_step_from_a_state_is_no_fair_sample():
    shown = table(answer_of("bias_variance", tab=BY_EPISODE, which="B", right=0.6, gamma=0.9), "directions")
    paths = [[*episode.states, None] for episode in rl.sample_episodes(rl.RandomWalk(p_right=0.6), 3000)]
    after_last = [path[len(path) - path[::-1].index(1)] for path in paths if 1 in path]
    expected = [0.6, after_last.count(2) / len(after_last)]
    assert shown.query("direction == 'right'")["share"].tolist() == pytest.approx(expected, abs=0.03)


def test_targets_open_on_a_trade_whose_total_is_not_flat():
    parts = answer_of("bias_variance", tab=TARGETS).numbers[0].result
    assert parts["mean_squared_error"].iloc[[0, -1]].tolist() == pytest.approx([1 / 16 + 1 / 144, 1 / 4])


def test_a_choice_of_n_is_not_taken_for_one_of_lambda():
    assert settings_of("bias_variance", tab=TARGETS, ahead="1").changed(Bias.by.at("λ")).ahead == "0.8"


@pytest.mark.parametrize("choices", [[], [Bias.source.at("C")]])
def test_the_state_on_screen_is_the_one_in_the_link(choices):
    s = settings_of("bias_variance", tab=TARGETS).changed(*choices).changed(Bias.states.at(9))
    assert Bias.from_link(s.tabs, s.link())[0].source == s.source


def test_only_every_visit_starts_too_high():
    answer = answer_of("bias_variance", tab=VISITS, runs=10_000)
    biases = answer.numbers[0].result.pivot_table("bias", "episode", "method").loc[[1, 3, 10]]
    assert biases["Every-visit"].to_numpy() == pytest.approx([0.053, 0.024, 0.008], abs=0.007)
    assert biases["First-visit"].to_numpy() == pytest.approx(0, abs=0.007)
    visits = table(answer, "returns").query("is_visit")
    assert visits["return"].is_monotonic_increasing
    assert visits["Every-visit"].iloc[0] > visits["First-visit"].iloc[0] > 0


def test_on_the_tour_td_follows_the_guess_and_monte_carlo_does_not():
    targets = noisy_or_biased.show().numbers[0].result.groupby("method")
    monte_carlo, td = targets.get_group("Monte Carlo"), targets.get_group("TD(0)")
    assert np.allclose(monte_carlo[["bias", "variance"]], [0, 0.25])
    assert np.allclose(td["bias"], np.linspace(-0.4, 0, len(td)))
    assert td["variance"].iloc[[0, -1]].tolist() == pytest.approx([0, 1 / 36])
