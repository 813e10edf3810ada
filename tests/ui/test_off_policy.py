import itertools
import math
import re

import numpy as np
import pytest

import rlcore as rl
from rlcore.charts.courses import courses_table
from rlcore.charts.maximum import TRIES, targets_table, trials_table
from rlcore.charts.weights import amount
from rlcore.methods.uncorrected import Uncorrected
from tests.ui.visits import answer_of, said, verdict_of

HAND, LOOP = "Figure 5.3: a blackjack hand", "Figure 5.4: infinite variance"
RATIO = {"tab": "qlearning", "look": "ratio"}


def tables_of(preset=None, **settings):
    answer = answer_of("off_policy", preset, **settings)
    return {table.name: table.result for table in (*answer.numbers, *(t for p in answer.pictures for t in p.tables))}


@pytest.mark.parametrize(("behaviour", "noise"), [(0.5, 1), (0.3, 5.15123 / 0.25), (0.25, math.inf), (0.2, math.inf)])
def test_the_noise_is_the_exact_variance_over_the_policys_own(behaviour, noise):
    assert verdict_of("off_policy", behaviour=behaviour).noise == pytest.approx(noise, rel=1e-5)


def test_the_heavy_walks_are_the_fewest_that_hold_half_the_weight():
    walks = rl.sample_episodes(rl.RandomWalk(p_right=0.3), 100)
    weights = sorted(((5 / 3) ** w.actions.count(0) * (5 / 7) ** w.actions.count(1) for w in walks), reverse=True)
    heavy = verdict_of("off_policy").heavy
    assert sum(weights[: heavy - 1]) < sum(weights) / 2 <= sum(weights[:heavy])
    solid = tables_of()["balls"].head(100).query("is_heavy")["weight"]
    assert sorted(solid, reverse=True) == pytest.approx(weights[:heavy])
    assert not tables_of(behaviour=0.5)["balls"]["is_heavy"].any()
    for choice, rank in (("Counts most", 0), ("Typical", 50)):
        assert tables_of(episode=choice)["balls"]["weight"].iloc[-1] == pytest.approx(weights[rank])


def test_monte_carlos_curve_is_the_average_of_the_balls_that_are_drawn():
    tables = tables_of()
    balls, curve = tables["balls"].head(100), tables["estimates"].query("method == 'Monte Carlo' and after > 0")
    assert curve["value"].to_numpy() == pytest.approx((balls["weight"] * balls["pays"]).expanding().mean().to_numpy())


def test_a_walk_ends_above_its_own_pile_and_no_balls_overlap():
    tables = tables_of(states=19, behaviour=0.45)
    assert tables["paths"].groupby("frame")["place"].last().tolist() == tables["balls"]["pays"].tolist()
    for _, pile in tables["balls"].head(100).groupby("pays"):
        for a, b in itertools.combinations(pile.itertuples(), 2):
            assert math.dist((a.across, a.up), (b.across, b.up)) >= a.radius + b.radius - 1e-9


def test_the_verdict_notices_when_no_heavy_walk_turned_up():
    assert verdict_of("off_policy", policy=0.95, behaviour=0.05).is_starved
    assert not verdict_of("off_policy").is_starved


def test_uncorrected_is_monte_carlo_on_the_behaviours_own_chain():
    world, policy, behaviour = rl.RandomWalk().mdp, [0.5, 0.5], [0.3, 0.7]
    uncorrected = rl.predict(world.under(policy, behaviour), Uncorrected())
    assert (uncorrected.values == rl.predict(world.under(behaviour), rl.MonteCarlo()).values).all()


def test_td_wins_by_default_and_with_equal_policies_the_three_monte_carlos_agree():
    assert verdict_of("off_policy", tab="estimates").best == "TD(0)"
    learners = tables_of(tab="estimates", behaviour=0.5)["learners"].set_index("method").filter(like="frame")
    for name in ("Ordinary", "Weighted"):
        assert learners.loc[name].to_numpy() == pytest.approx(learners.loc["Uncorrected"].to_numpy())


def test_in_figure_5_3_ordinary_sampling_meets_its_exact_error():
    tables = tables_of(HAND)
    exact, errors = tables["exact"].iloc[0], tables["errors"]
    assert exact["value"] == pytest.approx(-0.277204, abs=1e-6)
    assert (errors["Ordinary"] * errors["episodes"]).mean() == pytest.approx(exact["variance"], rel=0.2)
    assert tables["weighted_runs"]["value"].abs().max() <= 1 < tables["ordinary_runs"]["value"].abs().max()


@pytest.mark.parametrize("seed", range(4))
def test_the_marked_game_weighs_two_for_each_action_of_a_coin_tossing_behaviour(seed):
    tables = tables_of(HAND, seed=seed)
    (note,) = filter(None, tables["ordinary_runs"]["note"])
    assert int(note.split()[-1]) in (4, 8, 16, 32, 64, 128)  # from 13, the policy takes a card and then acts again
    assert not tables["weighted_runs"]["note"].any()


def test_in_figure_5_4_only_ordinary_sampling_is_still_off():
    tables = tables_of(LOOP)
    assert set(tables["weighted_runs"]["value"].round(9)) == {0, 1}
    assert (tables["ordinary_runs"].query("after == 10_000")["value"] - 1).abs().mean() > 0.1
    assert not verdict_of("off_policy", LOOP, first_action=0.95).is_infinite


def test_only_the_largest_estimate_is_too_high_on_average():
    targets = [targets_table(trials_table(10, -0.1, 1.0, seed)).groupby("method")["value"].mean() for seed in range(50)]
    largest_of_ten = 1.53875  # standard normals, on average
    expected = {"Q-learning": -0.1 + largest_of_ten / math.sqrt(TRIES), "Double Q": -0.1, "Monte Carlo": -0.1}
    assert dict(sum(targets) / len(targets)) == pytest.approx(expected, abs=0.06)


def test_figure_6_5():
    shares = tables_of(tab="qlearning")["shares"].set_index("episode")
    assert shares.loc[20, "Q-learning"] == pytest.approx(0.94, abs=0.04)
    assert shares.loc[50, "Double Q"] == pytest.approx(0.14, abs=0.05)
    assert verdict_of("off_policy", tab="qlearning") == (["Q-learning"], True)


def test_with_no_noise_q_learning_lags_only_because_of_its_first_guess():
    assert verdict_of("off_policy", tab="qlearning", reward_noise=0.0) == ([], True)
    world = rl.maximisation_bias(noise=0)
    hopeful, right = (rl.control(world, rl.QLearning(alpha=0.1, initial=q), 200, 15) for q in (0.0, -0.1))
    assert hopeful.action_share(0)[-1] > 0.4 > 0.15 > right.action_share(0)[-1]


def test_from_random_play_only_q_learning_finds_the_best_policys_value():
    tables = tables_of(**RATIO)
    _, q_learning, *others = tables["estimates"].iloc[-1]
    assert q_learning == pytest.approx(0.9**2, abs=0.01)
    assert others == pytest.approx([0.9 * rl.RandomWalk(gamma=0.9).true_values()[3]] * 2, abs=0.03)
    assert verdict_of("off_policy", **RATIO).find_best == ["Q-learning"]


def test_the_next_actions_shares_add_up():
    tables = tables_of(**RATIO, randomness=0.7)
    assert tables["sarsa_backup"]["edge"].tolist()[-2:] == ["taken 35%\ncounted 35%", "taken 65%\ncounted 65%"]
    assert tables["q_learning_backup"]["edge"].iloc[-2] == "taken 35%\ncounted 0%"
    assert tables["q_learning_backup"]["share"].tolist()[-2:] == [0, 1]


@pytest.mark.parametrize(
    ("tab", "policy", "behaviour"), list(itertools.product(("weights", "estimates"), (0.05, 0.95), (0.05, 0.5, 0.95)))
)
def test_the_most_unlike_policies_give_numbers(tab, policy, behaviour):
    settings = {"tab": tab, "policy": policy, "behaviour": behaviour, "states": 19, "td_alpha": 0.3, "runs": 10}
    assert not re.search(r"\bnan\b|\binf\b|\de[+-]", said("off_policy", **settings))
    for name, table in tables_of(**settings).items():
        assert not np.isinf(table.select_dtypes(float)).any(axis=None) or name == "exact"


def test_a_curve_says_if_it_diverges_or_ends_off_the_chart():
    assert "diverges" in tables_of(HAND, first_action=0.05, td_alpha=0.3)["powers"]["label"].iloc[-1]
    table = courses_table({"high": np.array([0.5, 7]), "low": np.array([0.5, -1])}, [1, 2], (0, 1), "")
    assert table["label"].unique().tolist() == ["high ↑", "low ↓"]


@pytest.mark.parametrize(
    ("value", "shown"), [(0, "0"), (5 / 7, "0.71"), (9.97, "10"), (2061, "2,061"), (3.14e-12, "3.1 × 10⁻¹²")]
)
def test_an_amount_of_any_size_is_written_plainly(value, shown):
    assert amount(value) == shown
