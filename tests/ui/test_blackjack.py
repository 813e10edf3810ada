import numpy as np
import pytest

from tests.ui.visits import answer_of, said

POLICIES = {"tab": "Policies"}


def maps_of(preset=None, **settings):
    """Monte Carlo's, the exact one, and TD's."""
    return [picture.tables[0].result for picture in answer_of("blackjack", preset, **settings).pictures]


def last_scores(preset=None, **settings):
    scores = answer_of("blackjack", preset, **settings).numbers[0].result
    return [row for _, row in scores[scores["games"] == 500_000].iterrows()]


def test_the_exact_map_puts_each_hand_in_its_place():
    exact = maps_of()[1].set_index(["usable_ace", "player", "dealer"])
    assert exact.loc[(True, 13, 2), "value"] == pytest.approx(-0.277204, abs=1e-6)
    # Two aces are the only way to a 12 with a usable one, and the dealer shows a 2 once in 13.
    assert exact.loc[(True, 12, 2), "met"] == pytest.approx(10_000 / 13**3)
    assert "a game is worth −0.354" in answer_of("blackjack").scrubber.captions[1].texts[0]


def test_figure_5_1_runs_from_a_hundred_games_to_the_exact_values():
    monte_carlo, exact, td = maps_of("Book: Figure 5.1")
    assert ((exact["value"] > 0) == (exact["player"] >= 20)).all()
    for learned in (monte_carlo, td):
        assert learned["games"].iloc[[0, -1]].tolist() == [100, 500_000]
        last = learned[learned["games"] == 500_000]
        assert last["error"].to_numpy() == pytest.approx(last["value"].to_numpy() - exact["value"].to_numpy())
        assert np.sqrt((last["error"] ** 2).mean()) < 0.07


def test_rare_hands_make_monte_carlo_scatter_and_td_lag():
    monte_carlo, exact, td = maps_of("Which hands are hardest to learn?")
    ace = exact["usable_ace"].to_numpy()
    scatter, lag = (each.query("games == 10_000")["error"].to_numpy() for each in (monte_carlo, td))
    assert scatter[ace].std() > 2 * scatter[~ace].std()
    assert 0.3 < (scatter[ace] > 0).mean() < 0.7
    assert (lag * exact["value"] < 0)[ace].mean() > 0.9


def test_batch_td_beats_monte_carlo():
    errors = answer_of("blackjack", "Can TD win at blackjack?").numbers[0].result.pivot(index="games", columns="method")
    assert (errors["error"]["Batch TD(0)"] < errors["error"]["Monte Carlo"]).all()


def test_with_no_hits_batch_td_is_monte_carlo():
    settings = {"stick": 12, "td": "Batch TD(0)"}
    monte_carlo, _, td = maps_of(**settings)
    assert td["value"].to_numpy() == pytest.approx(monte_carlo["value"].to_numpy())
    assert "averages the same results" in said("blackjack", **settings)


def test_the_best_policy_is_the_books():
    lowest = maps_of(**POLICIES)[1].query("choice == 'stick'").groupby(["usable_ace", "dealer"])["player"].min()
    assert lowest.tolist() == [17, 13, 13, 12, 12, 12, 17, 17, 17, 17, 19, 18, 18, 18, 18, 18, 18, 18, 19, 19]


def test_just_the_wrong_hands_have_a_cost_which_is_the_exact_margin():
    monte_carlo, best, q_learning = maps_of(**POLICIES)
    for learned in (monte_carlo, q_learning):
        both = learned.merge(best, on=["usable_ace", "player", "dealer"], suffixes=("", "_best"))
        wrong = (both["choice"] != both["choice_best"]) & (both["choice"] != "tied")
        assert (both["cost"].notna() == wrong).all()
        assert both["cost"][wrong].to_numpy() == pytest.approx(both["margin_best"][wrong].to_numpy())


def test_figure_5_2_is_found_but_for_close_calls():
    monte_carlo, _ = last_scores("Book: Figure 5.2")
    assert monte_carlo["best_worth"] == pytest.approx(-0.046556, abs=1e-6)
    assert monte_carlo["wrong"] <= 5
    assert monte_carlo["worth"] > monte_carlo["best_worth"] - 0.001


def test_without_exploring_monte_carlo_locks_in():
    monte_carlo, _ = last_scores("What if a blackjack player never explores?")
    assert monte_carlo["dearest"] > 0.3
    assert monte_carlo["worth"] < monte_carlo["best_worth"] - 0.02


def test_from_random_play_only_q_learning_nears_the_best_policy():
    preset = "Can random play teach good play?"
    monte_carlo, q_learning = last_scores(preset)
    assert q_learning["best_worth"] - 0.01 < q_learning["worth"] > monte_carlo["worth"]
    wrong = maps_of(preset)[0].query("games == 500_000").dropna()
    assert (wrong["choice"] == "stick").mean() > 0.9


@pytest.mark.parametrize(("tab", "moved"), [("Values", {"td_step": 0.1, "stick": 17}), ("Policies", {"q_step": 0.1})])
def test_sliders_send_new_rows_to_the_same_maps(tab, moved):
    before, after = (answer_of("blackjack", tab=tab, **settings).pictures for settings in ({}, moved))
    assert [picture.spec() for picture in before] == [picture.spec() for picture in after]
    assert not before[-1].tables[0].result.equals(after[-1].tables[0].result)
