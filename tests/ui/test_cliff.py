import numpy as np
import pytest

import rlcore as rl
from rlcore.charts.earnings import BEST
from rlcore.charts.routes import edge_cell, moves_used
from rlcore.charts.walking import settled_worths
from rlcore.experiments.studies import late_mean
from rlcore.ui import details
from rlcore.ui.views.start import cliff as stop
from tests.ui.visits import answer_of, said, settings_of, verdict_of, visit

FOUR = ["Monte Carlo", "Q-learning", "SARSA", "Expected SARSA"]
CLIFF = rl.Grid.cliff()


@pytest.mark.parametrize("epsilon", [0.1, 0.3, 0.5])
def test_q_learning_trails_by_its_falls_at_any_rate_of_exploring(epsilon):
    verdict = verdict_of("cliff", epsilon=epsilon, runs=20)
    assert (verdict.leaders, verdict.trailer, verdict.cause) == ([0], 1, "risk")
    assert verdict.risky_cells[0] < verdict.risky_cells[1]


def test_the_returns_are_the_books():
    assert answer_of("cliff").numbers[0].result["earns"].tolist() == pytest.approx([-27, -51], abs=2)


def test_among_four_agents_the_off_policy_one_is_explained():
    verdict = verdict_of("cliff", agents=FOUR, runs=10)
    assert (verdict.leaders[0], verdict.trailer, verdict.cause) == (3, 1, "risk")


@pytest.mark.parametrize("agents", [["Q-learning", "Double Q-learning"], ["Q-learning", "Q(λ)"]])
def test_off_policy_targets_are_not_blamed_when_the_winner_has_them_too(agents):
    assert verdict_of("cliff", agents=agents, runs=20).cause != "risk"
    assert "target" not in answer_of("cliff", agents=agents, runs=20).sentence


def test_with_no_random_moves_nobody_is_blamed_for_them():
    assert verdict_of("cliff", epsilon=0.0, agents=["Q-learning", "SARSA(λ)"], episodes=100, runs=10).cause != "risk"


def test_optimism_is_credited_only_while_the_first_guess_is_too_high():
    assert "too high" in said("cliff", epsilon=0.0, runs=10)
    assert "too high" not in said("cliff", epsilon=0.0, runs=10, initial=-100)


def test_agents_that_have_not_found_the_way_are_lost():
    assert verdict_of("cliff", episodes=2, runs=5).is_lost
    assert not verdict_of("cliff").is_lost


def test_the_boards_show_the_falls_that_were_really_made():
    answer, comparison = answer_of("cliff"), settings_of("cliff").comparison().result
    drawn = [(picture.tables[0].result["event"] == "fall").sum() for picture in answer.pictures[:2]]
    made = [t.falls[c.run, -20:].sum() for t, c in zip(comparison.trainings, comparison.censuses, strict=True)]
    assert drawn == made
    assert drawn[0] < drawn[1]


def test_the_enlarged_cell_holds_the_values_that_counting_steps_gives():
    edge = edge_cell(CLIFF, 1.0)
    assert divmod(edge.cell, 12) == (2, 5)
    assert edge.values.tolist() == pytest.approx([-9, -7, -100 - 13, -9])
    assert edge.falls.tolist() == [False, False, True, False]


@pytest.mark.parametrize("epsilon", np.arange(51) / 100)
def test_the_dots_are_in_the_proportions_of_each_target(epsilon):
    edge = edge_cell(CLIFF, 1.0)
    on, off = (moves_used(edge, agent, epsilon) for agent in (rl.Sarsa(), rl.QLearning()))
    assert on / on.sum() == pytest.approx(epsilon / 4 + (1 - epsilon) * np.array([0, 1, 0, 0]), rel=0.02)
    assert off.tolist() == [0, on.sum(), 0, 0]


def test_the_average_targets_are_written_out():
    sums = [picture.tables[1].result["text"].iloc[-1] for picture in answer_of("cliff").pictures[:2]]
    assert [text.rpartition(" ")[2] for text in sums] == ["−10.8", "−8"]  # −1 + (37 × −7 − 9 − 9 − 113) / 40


def test_falls_are_summed_up_as_the_returns_are():
    choice = {"agents": ["Monte Carlo"], "runs": 5}
    falls = late_mean(settings_of("cliff", **choice).comparison().result.trainings[0].falls)
    for summary, expected in (("Mean", falls.mean()), ("Median", np.median(falls))):
        assert answer_of("cliff", summary=summary, **choice).numbers[0].result["falls"][0] == pytest.approx(expected)


def test_a_curve_loses_only_its_first_episodes():
    for _, curve in answer_of("cliff").pictures[-1].tables[0].result.groupby("method"):
        assert 10 < curve["at"].min() < 50
        assert curve["at"].diff().max() <= 9


def test_the_menu_offers_every_agent_and_asks_for_one():
    assert verdict_of("cliff", agents=["Double Q-learning"], episodes=5, runs=5).leaders == [0]
    assert "Choose the agents" in visit("cliff", agents=[]).error[0].value


@pytest.mark.parametrize("seed", range(4))
def test_monte_carlos_value_stays_put_while_sarsas_falls_below_the_next_best(seed):
    answer = answer_of("cliff", tab="inside", seed=seed)
    curves = dict(list(answer.pictures[-1].tables[0].result.groupby("method")["value"]))
    assert curves["Monte Carlo"].nunique() == 1
    assert curves["Monte Carlo"].iloc[0] == curves["SARSA"].iloc[0]
    assert curves["SARSA"].iloc[-1] < curves["next best move"].iloc[0] < curves["Monte Carlo"].iloc[0]
    monte_carlo, sarsa = answer.verdict.median_lengths
    assert monte_carlo > 3 * sarsa


def test_the_bar_counts_episodes_of_training():
    stops = answer_of("cliff", tab="inside", look="values").scrubber.stops
    assert (stops[0], stops[1], stops[-1]) == ("0", "1", "500")


def test_monte_carlo_is_not_said_to_copy_values_back():
    assert "copies" not in said("cliff", tab="inside", look="values", agents=FOUR[:1], episodes=10, runs=5)


def test_exploring_costs_q_learning_the_exact_price_of_the_edge():
    verdict = verdict_of("cliff", tab="exploring")
    assert verdict.losses == pytest.approx([27 - 17, 50.8 - 13], abs=2)
    assert (verdict.faller, verdict.has_best_route) == (1, True)
    assert verdict_of("cliff", tab="exploring", epsilon=0.0, runs=10).losses == [0, 0]


def test_policies_that_never_arrive_leave_no_infinity_in_a_table():
    answer = answer_of("cliff", tab="exploring", episodes=2, runs=5)
    assert answer.verdict.losses == [None, None]
    for table in details.tables(answer).values():
        assert not np.isinf(table.result.select_dtypes("number")).any(axis=None)


def test_the_sweep_draws_the_exact_best_return_at_each_epsilon():
    table = answer_of("cliff", tab="exploring", look="sweep", swept="ε", runs=5, episodes=20).numbers[0].result
    best = table[(table["method"] == BEST) & (table["panel"] == "late")].set_index("at")["value"]
    assert best[[0, 0.01, 0.1, 0.2]].tolist() == pytest.approx([-13, -15.4408, -20.7077, -28.6338], abs=1e-4)


def test_on_the_tour_the_edge_looks_worse_only_with_random_steps_and_q_learning_falls():
    edge, inland = 2 * 12 + 1, 12 + 1
    greedy, exploring = (settled_worths(rl.Grid.cliff(), epsilon)["worth"] for epsilon in (0.0, 0.1))
    assert (greedy[edge], greedy[inland]) == pytest.approx((-11, -12))
    assert exploring[edge] < exploring[inland]
    sarsa, q_learning = (table.result.iloc[-1] for table in stop.show().numbers)
    assert sarsa["falls"] < q_learning["falls"]
    assert sarsa["episodes"] == q_learning["episodes"]
    assert sarsa["total"] > q_learning["total"]


def test_the_tour_totals_the_episodes_that_the_page_draws():
    comparison = settings_of("cliff").comparison().result
    earned = [t.returns[c.run, -20:].sum() for t, c in zip(comparison.trainings, comparison.censuses, strict=True)]
    assert [table.result["total"].iloc[-1] for table in stop.show().numbers] == earned
