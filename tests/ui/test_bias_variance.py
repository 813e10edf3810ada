import numpy as np
import pytest

import rlcore as rl
from rlcore.charts.piles import pile_table
from rlcore.ui import details
from rlcore.ui.views.bias_variance import Bias
from tests.ui.visits import answer_of, settings_of, verdict_of


def table(answer, name):
    return next(each for picture in answer.pictures for each in picture.tables if each.name == name).result


def test_monte_carlo_is_noisy_and_td_is_off_by_half_its_guesses():
    """From C, Monte Carlo's target is a fair coin. TD's is half the true value of B or of D: 1/6 or 1/3."""
    verdict = verdict_of("bias_variance")
    assert verdict.monte_carlo == pytest.approx((0, 1 / 4, True))
    assert verdict.td == pytest.approx((-1 / 4, 1 / 144, False))
    assert (verdict.noisier, verdict.more_biased) == (0, 1)


def test_the_learned_estimates_match_the_exact_figures():
    estimates = answer_of("bias_variance").numbers[-1].result
    assert estimates.loc[0, ["mean", "variance"]].tolist() == pytest.approx([0.166702, 0.025255], abs=1e-6)
    assert verdict_of("bias_variance", state="C").more_biased is None


def test_each_dot_is_the_target_of_the_walk_that_is_drawn():
    answer = answer_of("bias_variance", seed=2)
    walks = table(answer, "paths_0").groupby("frame")["next_place"]
    assert table(answer, "drops_0")["value"].tolist() == walks.last().tolist()
    assert table(answer, "drops_1")["value"].tolist() == pytest.approx((walks.first() / 2).tolist())
    assert (table(answer, "paths_1").groupby("frame")["counts"].sum() == 1).all()


@pytest.mark.parametrize(("by", "ahead", "counts"), [("n", "2", [1, 1, 0]), ("λ", "0.4", [1, 0.4, 0.16])])
def test_a_step_is_drawn_as_strongly_as_it_counts(by, ahead, counts):
    paths = table(answer_of("bias_variance", tab="targets", by=by, ahead=ahead), "paths_0")
    assert paths["counts"].head(3).tolist() == pytest.approx(counts)


def test_noisy_targets_all_stay_on_the_axis():
    answer = answer_of("bias_variance", noise=1.0, states=19, runs=200)
    for k in (0, 1):
        ends = table(answer, f"states_{k}")["place"].iloc[[0, -1]]
        assert ends.iloc[0] < -10
        assert table(answer, f"drops_{k}")["place"].between(*(ends + np.array([-0.01, 0.01]))).all()


def test_no_two_dots_of_a_pile_land_in_one_place():
    pile = pile_table(np.array([0.3] * 50 + [0.7, 0.71]), (0, 1))
    assert not pile.duplicated(["place", "column", "level"]).any()
    assert pile["place"].tolist() == pytest.approx([0.3] * 50 + [17 / 24] * 2)


def test_bias_and_variance_cross_between_four_and_five_steps():
    trade = table(answer_of("bias_variance", tab="targets", learned=0), "trade")
    parts = trade.pivot_table("size", "look", "method", sort=False)
    assert parts.index[parts["bias²"] > parts["variance"]].tolist() == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("settings", "trade"), [({}, (True, True)), ({"learned": 100}, (False, True)), ({"gamma": 0.0}, (False, False))]
)
def test_what_looking_further_trades(settings, trade):
    assert verdict_of("bias_variance", tab="targets", **settings)[:2] == trade


def test_over_all_states_the_error_dips_at_episode_21():
    assert verdict_of("bias_variance", tab="dip", which="All", td_alpha=0.15).dip == 21
    for initial in (0.0, 1.0):
        assert verdict_of("bias_variance", tab="dip", which="All", td_alpha=0.15, initial=initial).dip is None


def test_the_dip_comes_as_the_average_passes_the_truth():
    answer = answer_of("bias_variance", tab="dip")
    assert answer.verdict.passes_the_truth
    assert abs(answer.verdict.dip - answer.numbers[0].result["bias"].abs().argmin()) <= 2
    assert not verdict_of("bias_variance", tab="dip", which="C").passes_the_truth


def test_started_at_the_truth_td_drifts_low():
    assert verdict_of("bias_variance", tab="dip", from_truth=True) == pytest.approx((None, 0, -0.027), abs=0.001)


def test_an_episodes_last_step_from_a_state_is_no_fair_sample():
    paths = [[*episode.states, None] for episode in rl.sample_episodes(rl.RandomWalk(), 6000)]
    after_last = [path[len(path) - path[::-1].index(1)] for path in paths if 1 in path]
    assert after_last.count(0) / len(after_last) == pytest.approx(0.67, abs=0.02)
    assert "67%" in answer_of("bias_variance", tab="dip", which="B").finding


def test_a_released_link_to_the_dip_with_every_visit_has_a_snippet_that_runs():
    tabs = settings_of("bias_variance").tabs
    s, _ = Bias.from_link(tabs, {"bias_tab": ["By episode"], "bias_visits": ["every"]})
    names = {}
    exec(details.snippet(answer_of("bias_variance", tab=s.tab, visits=s.visits)), names)
    assert names["comparison"].summaries[0].method == rl.MonteCarlo("every")


@pytest.mark.parametrize("seed", range(4))
def test_every_visit_is_biased_after_one_episode(seed):
    assert verdict_of("bias_variance", look="visits", seed=seed) == pytest.approx((0.053,), abs=0.025)


def test_only_every_visit_starts_too_high():
    biases = table(answer_of("bias_variance", look="visits", runs=10_000), "biases")
    biases = biases.pivot_table("bias", "episode", "method").loc[[1, 3, 10]]
    assert biases["Every-visit"].to_numpy() == pytest.approx([0.053, 0.024, 0.008], abs=0.007)
    assert biases["First-visit"].to_numpy() == pytest.approx(0, abs=0.007)


def test_the_two_examples_average_as_every_visit_monte_carlo_does():
    """The walks are C D E and C D C D C D C D E."""
    short, long = [0.9**2], [0.9**2, 0.9**4, 0.9**6, 0.9**8]
    ways = table(answer_of("bias_variance", look="visits"), "weights").groupby("way")
    assert ways["weight"].sum().tolist() == pytest.approx([1, 1])
    assert ways["mean"].max().tolist() == pytest.approx([(short[0] + np.mean(long)) / 2, np.mean(short + long)])


@pytest.mark.parametrize("gamma", [0.0, 1.0])
def test_every_visit_has_no_bias_where_returns_do_not_depend_on_visits(gamma):
    assert verdict_of("bias_variance", look="visits", visit_gamma=gamma).bias == 0


def test_a_choice_of_n_is_not_taken_for_one_of_lambda():
    assert settings_of("bias_variance", tab="targets", ahead="1").changed(Bias.by.at("λ")).ahead == "0.8"


@pytest.mark.parametrize("choices", [[], [Bias.source.at("C")]])
def test_the_state_on_screen_is_the_one_in_the_link(choices):
    s = settings_of("bias_variance", tab="targets").changed(*choices).changed(Bias.states.at(9))
    assert Bias.from_link(s.tabs, s.link())[0].source == s.source
