import pytest

from tests.ui.visits import answer_of, said


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "% of episodes that end within 5 steps, and the quick ones are not a fair sample"),
        ("Do more episodes cure Monte Carlo?", "TD(0) has the lower RMS error"),
        ("What if the cap is generous?", "over 99% of episodes that end within 50 steps. TD(0)"),
        ("Can TD learn with a cap of 2?", "never sees an exit's reward"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said("endless", preset)


def test_monte_carlo_never_moves_on_a_walk_that_never_ends():
    values = answer_of("endless", tab="Never ending").rows[0][0].tables[0].result
    assert set(values.query("method == 'Monte Carlo'")["mean"].round(9)) == {0.5}
    assert values.query("method == 'TD(0)'")["mean"].nunique() > 50


def test_seven_walks_in_sixteen_end_within_five_steps():
    assert answer_of("endless").numbers[0].result["share_ended"].item() == pytest.approx(7 / 16, abs=0.01)
