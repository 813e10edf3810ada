import numpy as np
import pytest

from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.ui.views.start import in_between
from rlcore.ui.views.sweep.families import Families
from rlcore.ui.views.sweep.settings import CURVES, N_TO_LAMBDA
from tests.ui.visits import answer_of, said, settings_of


def families(preset=None, **settings):
    return Families(settings_of("sweep", preset, **settings))


@pytest.mark.parametrize(
    ("preset", "settings", "lesson"),
    [
        (None, {}, "the bars are lowest at n = 4"),
        (None, {}, "n-step TD does best at n = 4, α = 0.4"),
        (None, {}, "Monte Carlo here is first-visit. A very large n amounts to every-visit, whose best is 0.492"),
        ("Does a longer walk need a larger n?", {}, "n-step TD does best at n = 16"),
        ("When is looking one step ahead enough?", {}, "n = 1 has the lowest RMS error"),
        ("Book: Figure 12.3", {}, "a middle λ wins"),
        (None, {"states": 3, "episodes": 100}, "the shortest look wins"),
        (None, {"states": 51, "noise": 1.0}, "no middle n is clearly better than both ends"),
        (None, {"states": 51, "noise": 1.0}, "Monte Carlo does best by not learning at all"),
        (None, {"initial": -1.0, "runs": 20}, "first-visit Monte Carlo does better still"),
        (None, {"gamma": 0.0}, "no middle n is clearly better than both ends"),
    ],
)
def test_the_page_teaches_its_lesson(preset, settings, lesson):
    assert lesson in said("sweep", preset, **settings)


@pytest.mark.parametrize("answer", [lambda: answer_of("sweep"), in_between.show], ids=["page", "tour"])
def test_bias_falls_and_variance_rises_with_n(answer):
    parts = answer().numbers[0].result.set_index("label")
    some = parts.loc[["1", "4", "16", parts.index[-1]]]
    assert some["bias_squared"].to_numpy() == pytest.approx([0.167, 0.046, 0.027, 0.017], abs=0.005)
    assert some["variance"].to_numpy() == pytest.approx([0.007, 0.037, 0.161, 0.537], rel=0.05)
    assert parts["mean_squared_error"].idxmin() == "4"


def test_on_the_tour_one_reward_reaches_n_states_back():
    reach = in_between.show().pictures[0].tables[0].result
    assert reach.query("value > 0").groupby("frame").size().tolist() == [1, 2, 3, 4, 6, 8, 10, 10, 10, 10]


def test_noise_shrinks_every_best_step_size_and_then_their_axis():
    quiet, noisy = families(), families("What does noise do to the best step size?")
    for before, after in zip(quiet.both, noisy.both, strict=True):
        assert (after.bests.result["alpha"] < before.bests.result["alpha"]).all()
    drowned = families(states=51, noise=1.0)
    assert max(family.bests.result["alpha"].max() for family in drowned.both) < drowned.last_alpha <= 0.1
    assert quiet.last_alpha == 1


def test_only_accumulating_traces_diverge_in_the_books_figures():
    errors = {name: families(f"Book: Figure {name}").by_lambda.errors.result for name in ("12.3", "12.6", "12.8")}
    assert [name for name, table in errors.items() if table["diverged"].any()] == ["12.6"]
    small = errors["12.3"]["alpha"] <= 0.004
    assert np.allclose(errors["12.3"]["error"][small], errors["12.6"]["error"][small], atol=0.01)


def test_a_lambda_does_about_as_well_as_the_n_that_it_averages():
    weights, bests = (picture.tables[0].result for picture in answer_of("sweep", tab=N_TO_LAMBDA).pictures)
    assert weights.groupby("frame")["weight"].sum().to_numpy() == pytest.approx(1)
    by_n, by_lambda = bests.query("frame < 0"), bests.query("reach >= 5 and frame >= 0")
    between = np.interp(np.log(by_lambda["reach"]), np.log(by_n["reach"]), by_n["error"])
    assert by_lambda["error"].to_numpy() == pytest.approx(between, abs=0.015)


def test_a_lambda_wears_the_colour_of_the_n_that_it_averages():
    by_n, by_lambda = look_ahead_hues("n", ["1", "2", "16", "all"]), look_ahead_hues("λ", ["0", "0.5", "0.9375", "1"])
    assert list(by_n.values()) == list(by_lambda.values())
    assert len(set(by_n.values())) == 4


def test_learning_curves_stay_on_the_pages_walk():
    s = settings_of("sweep", tab=CURVES)
    assert s.curve_states == s.states
    assert "n = 1" not in said("sweep", tab=CURVES)
