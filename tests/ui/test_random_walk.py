import pytest

from tests.ui.visits import answer_of, click, prose, said, visit


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "TD(0) leads until the curves cross"),
        ("Who wins with equal step sizes?", "TD(0) has the lower RMS error"),
        ("What if the first guess is poor?", "Monte Carlo has the lower RMS error"),
        ("What if rewards are noisy?", "TD(0) has the lower RMS error"),
        ("Book: Example 6.2", "TD(0) at α = 0.05 has the lower RMS error"),
        ("Book: Figure 6.2", "Batch TD(0) has the lower RMS error"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said("random_walk", preset)


def test_the_crossing_is_where_the_lead_clearly_changes():
    assert "cross near episode 38" in said("random_walk", mc_alpha=0.1, td_alpha=0.3, episodes=200, states=9)


def test_a_constant_step_size_is_blamed_only_once_the_error_has_levelled_off():
    assert "constant step size causes" in said("random_walk", episodes=500)
    assert "constant step size causes" not in said("random_walk", states=51, episodes=500)


def test_methods_that_learn_alike_show_no_clear_difference():
    sentences = said("random_walk", td="λ-return", lam=1.0, visits="every", mc_alpha=0.1)
    assert "no clear difference" in sentences
    assert "leads" not in sentences


def test_a_curve_that_diverges_stops_at_a_cross():
    wild = {"td": "Accumulating TD(λ)", "lam": 1.0, "td_alpha": 0.9}
    assert "diverged in 100% of runs" in said("random_walk", **wild)
    errors = answer_of("random_walk", **wild).pictures[-1].tables[0].result
    assert errors["diverges"].sum() == 1
    assert errors["error"].max() < 10


def test_new_sample_changes_the_numbers():
    app = visit("random_walk")
    assert prose(app) != prose(click(app, "New sample"))
