import pytest

from tests.ui.visits import answer_of, said


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "settles at 0.60, not the true 0.30"),
        (None, "Batch Monte Carlo has the lowest weighted RMS error"),
        ("What if X really is one state?", "Batch TD(0) has the lowest weighted RMS error"),
        ("Can λ buy the truth back?", "not the true 0.10"),
        ("Can λ buy the truth back?", "and settles at 0.10"),
        ("What if every state has its own value?", "both settle on the truth"),
        ("Book: Example 9.1", "an RMS error of 0.054"),
        ("Book: Example 9.1", "further off: 0.117"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said("look_alike", preset)


@pytest.mark.parametrize("preset", [None, "Book: Example 9.1"])
def test_the_learning_curves_reach_their_limits(preset):
    settled, final = (table.result for table in answer_of("look_alike", preset, tab="Grouped states").numbers)
    assert final["error"].tolist() == pytest.approx(settled["limit"].tolist(), abs=0.025)


def test_at_lambda_one_the_limits_agree():
    assert "so does TD(λ = 1)" in said("look_alike", tab="Grouped states", group_lam=1.0)
