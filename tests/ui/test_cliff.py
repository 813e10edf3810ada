import numpy as np
import pytest

import rlcore as rl
from rlcore.tables.boards import settled_worths
from rlcore.ui import details
from rlcore.ui.views.start import cliff as stop
from tests.ui.visits import answer_of, said, settings_of, visit

FOUR = ["Monte Carlo", "Q-learning", "SARSA", "Expected SARSA"]


def results(preset=None, **settings):
    return answer_of("cliff", preset, **settings).numbers[0].result.set_index("agent")


@pytest.mark.parametrize("epsilon", [0.1, 0.3, 0.5])
def test_the_reason_stands_at_any_rate_of_exploring(epsilon):
    text = said("cliff", epsilon=epsilon, runs=20)
    assert text.startswith("Q-learning plans as if it will never take a random step (off-policy)")
    assert "for SARSA, whose targets count those steps (on-policy)" in text


def test_among_four_agents_the_reason_names_the_rival():
    text = said("cliff", agents=FOUR, runs=10)
    assert text.startswith("Q-learning plans")
    assert "for Expected SARSA, whose" in text


def test_the_boards_show_the_falls_that_were_really_made():
    answer, comparison = answer_of("cliff"), settings_of("cliff").comparison().result
    drawn = [(picture.tables[0].result["event"] == "fall").sum() for picture in answer.pictures[:2]]
    made = [t.falls[c.run, -20:].sum() for t, c in zip(comparison.trainings, comparison.censuses, strict=True)]
    assert drawn == made
    assert drawn[0] < drawn[1]


def test_with_no_exploring_nobody_is_blamed_for_random_steps():
    assert "the same, and exploring costs nothing" in said("cliff", epsilon=0.0, runs=10)


def test_agents_that_have_not_found_the_way_are_said_to_need_time():
    assert said("cliff", episodes=2, runs=5).startswith("Most routes do not reach a goal yet")


def test_as_epsilon_fades_q_learning_overtakes():
    late = results("What if ε fades to 0?")
    assert late["earns"]["Q-learning"] > late["earns"]["SARSA"]
    assert late["commonest_route_steps"].to_dict() == {"SARSA": 17, "Q-learning": 13}
    assert said("cliff", "What if ε fades to 0?").startswith("ε falls from 0.1 to almost 0")


def test_a_smaller_step_settles_sarsa():
    small, usual = results("Does a smaller step help SARSA?").loc["SARSA"], results().loc["SARSA"]
    assert small["earns"] > usual["earns"]
    assert small["greedy_arrives"] > usual["greedy_arrives"]


def test_monte_carlo_fares_worse_and_its_cut_episodes_are_owned_up_to():
    text = said("cliff", "How does Monte Carlo fare on the cliff?")
    assert text.startswith("Monte Carlo changes nothing until an episode ends")
    assert "learns from the return up to the cut" in text


def test_no_agent_beats_the_best_return_at_its_epsilon():
    table = answer_of("cliff", "What can a fixed ε earn at best?", runs=10).numbers[0].result
    late = table.query("panel == 'late' and epsilon >= 0.05")
    assert (late["low"] < late["best_exploring"] + 0.5).all()
    assert late.query("epsilon == 0.1")["best_exploring"].to_numpy() == pytest.approx(-20.7077, abs=1e-4)


def test_the_exploration_sweep_names_each_step_size_in_use():
    text = said("cliff", tab="Sweeps", swept="ε", agents=FOUR[:2], episodes=5, runs=5)
    assert "At α = 0.5 (Monte Carlo: α = 0.1)" in text


def test_the_scrubber_counts_episodes():
    stops = answer_of("cliff", tab="Inside the agents").scrubber.stops
    assert (stops[0], stops[1], stops[-1]) == ("0", "1", "500")


def test_policies_that_never_arrive_leave_no_infinity_in_a_table():
    answer = answer_of("cliff", tab="Training or greedy", episodes=2, runs=5)
    assert "never finish" in answer.cause
    for table in details.tables([answer, answer.folds[0].answer()]).values():
        assert not np.isinf(table.result.select_dtypes("number")).any(axis=None)


def test_the_menu_offers_every_agent_and_asks_for_one():
    assert "Double Q-learning earns" in said("cliff", agents=["Double Q-learning"], episodes=5, runs=5)
    assert "Choose the agents" in visit("cliff", agents=[]).error[0].value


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


def test_with_no_exploring_a_gap_is_not_put_down_to_random_steps():
    text = said("cliff", epsilon=0.0, agents=["Q-learning", "SARSA(λ)"], episodes=100, runs=10)
    assert text.startswith("No step is random, and each agent earns what its own route is worth")


def test_monte_carlo_is_not_said_to_copy_values_back():
    assert "copies" not in said("cliff", tab="Inside the agents", agents=FOUR[:1], episodes=10, runs=5)


def test_a_curve_loses_only_its_first_episodes():
    table = answer_of("cliff").pictures[-1].tables[0].result
    for _, curve in table.groupby("agent"):
        assert 10 < curve["episode"].min() < 50
        assert curve["episode"].diff().max() <= 5
