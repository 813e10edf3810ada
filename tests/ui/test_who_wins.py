import pytest

from tests.ui.visits import answer_of, prose, said, visit


def cases(preset=None, **settings):
    return answer_of("who_wins", preset, **settings).rows[0][0].tables[0].result


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "TD(0) wins"),
        ("When does Monte Carlo win?", "Monte Carlo wins, mainly because it is less biased"),
        ("Does a long walk hold TD back?", "Monte Carlo wins, mainly because it is less biased"),
        ("Whose target picks up more reward noise?", "TD(0) wins"),
        ("Can TD(λ) beat both TD and Monte Carlo?", "step size, True online TD(λ = 0.5)"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said("who_wins", preset)


def test_the_map_shows_monte_carlo_winning_only_from_a_poor_guess():
    winners = cases().set_index(["up", "across"])["winner"]
    assert winners[0.0, 10] == "Monte Carlo"
    assert "Monte Carlo" not in set(winners[0.5])


def test_td_is_less_biased_only_through_its_larger_step():
    assert "TD(0) wins, mainly because it can afford larger steps" in said("who_wins", episodes=2)


def test_the_outline_is_on_the_case_that_the_controls_give():
    assert cases(episodes=30, initial=0.25).query("is_chosen")[["across", "up"]].to_numpy().tolist() == [[30, 0.25]]


def test_methods_that_learn_alike_tie():
    table = cases(extras=["True online TD(λ)"], lam=0.0)
    assert set(table["winner"]) <= {"Monte Carlo", "No clear winner"}
    assert "no clear winner" in said("who_wins", extras=["True online TD(λ)"], lam=0.0)


def test_a_map_needs_two_settings():
    assert "two different settings" in prose(visit("who_wins", across="Initial value"))
