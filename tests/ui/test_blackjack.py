import numpy as np
import pytest

from tests.ui.visits import answer_of, said, verdict_of

POLICIES = {"tab": "policies"}


def maps_of(preset=None, **settings):
    """The exact one, Monte Carlo's, and TD's."""
    return [picture.tables[0].result for picture in answer_of("blackjack", preset, **settings).pictures]


def test_the_exact_map_puts_each_hand_in_its_place():
    exact = maps_of()[0].set_index(["usable_ace", "player", "dealer"])
    assert exact.loc[(1, 13, 2), "value"] == pytest.approx(-0.277204, abs=1e-6)
    # Two aces are the only way to a 12 with a usable one, and the dealer shows a 2 once in 13.
    assert exact.loc[(1, 12, 2), "met"] == pytest.approx(10_000 / 13**3)


def test_figure_5_1_ends_near_the_exact_values():
    exact, monte_carlo, td = maps_of()
    assert ((exact["value"] > 0) == (exact["player"] >= 20)).all()
    for learned in (monte_carlo, td):
        last = learned.tail(200)
        assert last["error"].to_numpy() == pytest.approx(last["value"].to_numpy() - exact["value"].to_numpy())
        assert np.sqrt((last["error"] ** 2).mean()) < 0.07


def test_rare_hands_make_monte_carlo_scatter_and_td_lag():
    exact, monte_carlo, td = maps_of()
    ace = exact["usable_ace"].to_numpy(bool)
    scatter, lag = (each.query("frame == 4")["error"].to_numpy() for each in (monte_carlo, td))
    assert scatter[ace].std() > 2 * scatter[~ace].std()
    assert 0.3 < (scatter[ace] > 0).mean() < 0.7
    assert (lag * exact["value"] < 0)[ace].mean() > 0.9
    assert verdict_of("blackjack") == (True, False, True)
    assert not verdict_of("blackjack", td_step=0.2).td_lags


def test_with_no_hits_batch_td_is_monte_carlo():
    settings = {"stick": 12, "td": "Batch TD(0)"}
    _, monte_carlo, td = maps_of(**settings)
    assert td["value"].to_numpy() == pytest.approx(monte_carlo["value"].to_numpy())
    assert not verdict_of("blackjack", **settings).is_td_closer


def test_the_best_policy_is_the_books():
    lowest = maps_of(**POLICIES)[0].query("choice == 'stick'").groupby(["usable_ace", "dealer"])["player"].min()
    assert lowest.tolist() == [17, 13, 13, 12, 12, 12, 17, 17, 17, 17, 19, 18, 18, 18, 18, 18, 18, 18, 19, 19]


def test_just_the_wrong_hands_have_a_cost_which_is_the_exact_margin():
    best, monte_carlo, q_learning = maps_of(**POLICIES)
    for learned in (monte_carlo, q_learning):
        both = learned.merge(best, on=["usable_ace", "player", "dealer"], suffixes=("", "_best"))
        wrong = (both["choice"] != both["choice_best"]) & (both["choice"] != "tied")
        assert (both["cost"].notna() == wrong).all()
        assert both["cost"][wrong].to_numpy() == pytest.approx(both["margin_best"][wrong].to_numpy())


def test_figure_5_2_is_found_but_for_close_calls():
    monte_carlo = answer_of("blackjack", **POLICIES).numbers[0].result.iloc[-1]
    assert monte_carlo["best_worth"] == pytest.approx(-0.046556, abs=1e-6)
    assert monte_carlo["wrong"] <= 5
    assert monte_carlo["worth"] > monte_carlo["best_worth"] - 0.001


def test_with_exploring_starts_monte_carlo_neither_locks_in_nor_sticks_too_soon():
    monte_carlo = verdict_of("blackjack", **POLICIES).monte_carlo
    assert not monte_carlo.has_dear_mistake
    assert not monte_carlo.sticks_too_soon


def test_from_random_play_q_learning_nears_the_best_policy():
    verdict = verdict_of("blackjack", "Can random play teach good play?")
    assert verdict.q_learning.worth == pytest.approx(-0.046556, abs=0.01)


@pytest.mark.parametrize("tab", ["values", "policies"])
def test_each_tab_says_how_its_game_differs_from_the_books(tab):
    assert "natural" in said("blackjack", tab=tab)


@pytest.mark.parametrize(("tab", "moved"), [("values", {"td_step": 0.1, "stick": 17}), ("policies", {"q_step": 0.1})])
def test_sliders_send_new_rows_to_the_same_maps(tab, moved):
    before, after = (answer_of("blackjack", tab=tab, **settings).pictures for settings in ({}, moved))
    assert [picture.spec() for picture in before] == [picture.spec() for picture in after]
    assert not before[-1].tables[0].result.equals(after[-1].tables[0].result)
