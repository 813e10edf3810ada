import itertools
import re

import numpy as np
import pytest

import rlcore as rl
from rlcore.methods.uncorrected import Uncorrected
from rlcore.tables.off_policy import FACTORS, variance_by_behaviour, wins_by_length
from rlcore.ui.views.off_policy.sampling import amount
from tests.ui.visits import answer_of, said

WALK_TABS = ["One episode", "Learning", "Variance"]


def tables_of(preset=None, **settings):
    answer = answer_of("off_policy", preset, **settings)
    return {table.name: table.result for table in (*answer.numbers, *(t for p in answer.pictures for t in p.tables))}


@pytest.mark.parametrize(
    ("preset", "settings", "lesson"),
    [
        (None, {"tab": "Learning"}, "the behaviour's value, 0.07, not the policy's 0.50"),
        (None, {"tab": "Learning"}, "TD(0) has the lowest RMS error"),
        (None, {"tab": "Variance"}, "is 5.15, against 0.25 on-policy"),
        (
            None,
            {"tab": "Variance", "behaviour": 0.2},
            "Here it does: the variance of Ordinary sampling is infinite",
        ),
        (None, {"tab": "Variance", "policy": 0.7, "behaviour": 0.5, "states": 19}, "is 9.97"),
        ("Can Monte Carlo win off-policy?", {}, "Weighted importance sampling has the lowest RMS error"),
        ("Do long episodes break importance sampling?", {}, "sampling is infinite"),
        ("Book: Example 5.4", {}, "worth −0.277"),
        ("Book: Example 6.7", {}, "yet ends too low, at −0.21"),
        ("Book: Example 5.4", {"first_action": 0.05, "td_alpha": 0.3}, "off the scale for TD(0). TD(0) diverged"),
        ("Book: Example 5.5", {}, "variance is infinite"),
        ("Book: Example 5.5", {"first_action": 0.95}, "variance is 1. "),
    ],
)
def test_the_page_teaches_its_lesson(preset, settings, lesson):
    assert lesson in said("off_policy", preset, **settings)


def test_the_episode_shown_is_the_heaviest_or_the_middle_one():
    episodes = rl.sample_episodes(rl.RandomWalk(p_right=0.3), 100)
    products = sorted((5 / 3) ** e.actions.count(0) * (5 / 7) ** e.actions.count(1) for e in episodes)
    for choice, product in (("Counts most", products[-1]), ("Typical", products[49])):
        steps = tables_of(episode=choice)["steps"]
        assert steps[["product", "share"]].iloc[-1].tolist() == pytest.approx([product, product / sum(products)])
        assert steps["reaches"].tolist()[:-1] == steps["place"].tolist()[1:]


def test_uncorrected_is_monte_carlo_on_the_behaviours_own_chain():
    world, policy, behaviour = rl.RandomWalk().mdp, [0.5, 0.5], [0.3, 0.7]
    uncorrected = rl.predict(world.under(policy, behaviour), Uncorrected())
    assert (uncorrected.values == rl.predict(world.under(behaviour), rl.MonteCarlo()).values).all()


def test_with_equal_policies_the_three_monte_carlos_agree():
    estimates = tables_of(tab="Learning", behaviour=0.5)["estimates"].pivot(index="run", columns="method")["estimate"]
    for name in ("Ordinary", "Weighted"):
        assert estimates[name].tolist() == pytest.approx(estimates["Uncorrected"].tolist())


@pytest.mark.parametrize(("states", "variance"), [(5, 1.13975), (9, 2.33229), (19, 9.96680)])
def test_the_lengths_add_up_to_the_exact_variance(states, variance):
    added = 10 ** wins_by_length(states, 0.7, 0.5).query(f"factor == '{FACTORS[-1]}'")["power"]
    value = rl.RandomWalk(states, p_right=0.7).true_values()[states // 2]
    assert added.sum() - value**2 == pytest.approx(variance, rel=0.005)


def test_tds_variance_is_that_of_one_step():
    td = variance_by_behaviour(rl.RandomWalk().mdp, [0.5, 0.5], [0.3]).set_index("method")["variance"]["TD(0)"]
    assert td == pytest.approx(0.3 * (5 / 3 * 4 / 6) ** 2 + 0.7 * (5 / 7 * 2 / 6) ** 2 - 0.5**2)


def test_in_example_5_4_ordinary_sampling_meets_its_exact_error_and_weighted_starts_lower():
    errors = tables_of("Book: Example 5.4")["errors"].set_index(["method", "after"])
    ordinary, weighted = errors.loc["Ordinary"], errors.loc["Weighted"]
    assert (ordinary["value"] / ordinary["exact"]).mean() == pytest.approx(1, abs=0.2)
    assert (3 * weighted["value"] < ordinary["value"]).loc[:5].all()


def test_in_example_5_5_only_ordinary_sampling_is_still_off():
    runs = answer_of("off_policy", "Book: Example 5.5").pictures[0].tables[0].args[0].result.set_index("method")
    assert set(runs.loc["Weighted", "value"].round(9)) == {0, 1}
    assert (runs.query("after == 10_000").loc["Ordinary", "value"] - 1).abs().mean() > 0.1


def test_the_run_shown_jumps_past_any_return_only_under_ordinary_sampling():
    furthest = tables_of(tab="Two examples")["jumpiest"].set_index("method")["value"].abs().groupby("method").max()
    assert furthest["Weighted"] <= 1 < furthest["Ordinary"]


def test_from_random_play_only_q_learning_finds_the_best_policys_value():
    q_learning, *others = tables_of(tab="No ratio")["last"]["value"]
    assert q_learning == pytest.approx(0.9**2, abs=0.01)
    assert others == pytest.approx([0.9 * rl.RandomWalk(gamma=0.9).true_values()[3]] * 2, abs=0.03)


def test_monte_carlo_ends_too_low_only_while_it_can_avoid_left():
    assert tables_of("Book: Example 6.7", epsilon=1.0)["last"]["value"].iloc[-1] == pytest.approx(-0.1, abs=0.02)


def test_only_a_maximum_over_noisy_estimates_lures_an_agent_left():
    shares = tables_of("Book: Example 6.7")["shares"].set_index(["method", "after"])["value"]
    assert shares["Q-learning", 20] == pytest.approx(0.94, abs=0.04)
    assert shares["Double Q-learning", 50] == pytest.approx(0.14, abs=0.05)
    for preset, settings in (
        ("Is Q-learning fooled with one action?", {}),
        ("Book: Example 6.7", {"reward_noise": 0.0}),
    ):
        assert tables_of(preset, **settings)["highest"]["estimate"].max() < 0.02
        assert "adds no bias" in said("off_policy", preset, **settings)


@pytest.mark.parametrize(
    ("tab", "policy", "behaviour"), list(itertools.product(WALK_TABS, (0.05, 0.95), (0.05, 0.5, 0.95)))
)
def test_the_most_unlike_policies_give_numbers(tab, policy, behaviour):
    settings = {"tab": tab, "policy": policy, "behaviour": behaviour, "states": 19, "td_alpha": 0.3, "runs": 10}
    assert not re.search(r"\bnan\b|\binf\b|\de[+-]", said("off_policy", **settings))
    for name, table in tables_of(**settings).items():
        assert not np.isinf(table.select_dtypes(float)).any(axis=None) or name == "exact"


@pytest.mark.parametrize(
    ("value", "shown"), [(0, "0"), (5 / 7, "0.714"), (2061, "2,060"), (999_999, "1.0 × 10⁶"), (3.14e-12, "3.1 × 10⁻¹²")]
)
def test_an_amount_of_any_size_is_written_plainly(value, shown):
    assert amount(value) == shown


@pytest.mark.parametrize("behaviour", [0.25, 0.75])
def test_a_sum_whose_terms_level_off_is_infinite(behaviour):
    added = wins_by_length(5, 0.5, behaviour).query(f"factor == '{FACTORS[-1]}'")["power"]
    assert added.iloc[-1] == pytest.approx(added.iloc[0])
    assert "sampling is infinite" in said("off_policy", tab="Variance", behaviour=behaviour)
