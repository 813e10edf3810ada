import pytest

from rlcore.ui.views.who_wins.contest import LARGER_STEPS, LESS_BIASED, STEADIER
from tests.ui.visits import answer_of, prose, verdict_of, visit


def cases(**settings):
    return answer_of("who_wins", **settings).pictures[-1].tables[0].result


@pytest.mark.parametrize(
    ("settings", "winner", "reason", "errors"),
    [
        ({}, "TD(0)", STEADIER, [0.173, 0.111]),
        ({"initial": 0.0}, "Monte Carlo", LESS_BIASED, [0.256, 0.296]),
        ({"initial": 1.0, "states": 19, "gamma": 0.9}, "Monte Carlo", LESS_BIASED, [0.189, 0.283]),
    ],
)
def test_who_wins_and_why(settings, winner, reason, errors):
    """The errors are at each method's best constant step size."""
    answer = answer_of("who_wins", **settings)
    assert answer.verdict[:2] == (winner, reason)
    assert answer.numbers[0].args[0].result.curves.min(axis=1) == pytest.approx(errors, abs=0.02)


def test_one_episode_moves_every_state_passed_under_monte_carlo_and_only_the_last_under_td():
    pictures = answer_of("who_wins", initial=0.0).pictures[:2]
    monte_carlo, td = (picture.tables[0].result.query("frame == 1 and has_moved")["place"] for picture in pictures)
    assert {3, 4, 5} <= set(monte_carlo)
    assert td.tolist() == [5]


def test_noise_shrinks_the_lead_of_td():
    verdict = verdict_of("who_wins", across="Reward noise")
    assert verdict.leads[0] > 0.3
    assert verdict.leads[-1] < 0.1


def test_the_first_guess_is_said_to_decide_only_on_a_map_that_shows_it():
    assert verdict_of("who_wins").guess_decides
    assert not verdict_of("who_wins", up="Reward noise").guess_decides


def test_the_map_shows_monte_carlo_winning_only_from_a_poor_guess():
    winners = cases().set_index(["up", "across"])["winner"]
    assert winners[0.0, 10] == "Monte Carlo"
    assert "Monte Carlo" not in set(winners[0.5])


def test_td_is_less_biased_only_through_its_larger_step():
    assert verdict_of("who_wins", episodes=2)[:2] == ("TD(0)", LARGER_STEPS)


def test_the_outline_is_on_the_case_that_the_controls_give():
    assert cases(episodes=30, initial=0.25).query("is_chosen")[["across", "up"]].to_numpy().tolist() == [[30, 0.25]]


def test_methods_that_learn_alike_tie():
    table = cases(extras=["True online TD(λ)"], lam=0.0)
    assert set(table["winner"]) <= {"Monte Carlo", "No clear winner"}
    assert verdict_of("who_wins", extras=["True online TD(λ)"], lam=0.0).winner is None


def test_a_map_needs_two_settings():
    assert "two different settings" in prose(visit("who_wins", across="Initial value"))
