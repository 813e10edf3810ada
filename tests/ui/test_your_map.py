import pytest

from tests.ui.visits import answer_of, prose, said, settings_of, visit


def ways(preset):
    return [picture.tables[0].result for picture in answer_of("your_map", preset).pictures[:-1]]


@pytest.mark.parametrize(
    ("name", "best"), [("FrozenLake", 14 / 17), ("4 × 3 world", 0.705308), ("Windy gridworld", -15)]
)
def test_a_built_in_world_has_its_published_best_return(name, best):
    assert settings_of("your_map", name).grid().result.best_return() == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("name", ["Icy cliff", "FrozenLake", "4 × 3 world", "Windy gridworld", "Four rooms"])
def test_a_built_in_world_draws_routes_that_arrive(name):
    for table in ways(name):
        assert (table["kind"] == "route").any()
        assert "stuck" not in set(table["event"])


def test_on_ice_q_learning_leaves_the_edge():
    assert ways("Icy cliff")[1].query("kind == 'route' and column == 6")["row"].max() < 3


def test_without_exploring_monte_carlo_is_locked_in_in_most_runs():
    comparison = settings_of("your_map", "How often does ε = 0 lock Monte Carlo in?").comparison().result
    monte_carlo, *td = ((census.returns > -5.001).mean() for census in comparison.censuses)
    assert monte_carlo < 0.5 < min(td)


def test_one_reward_travels_as_far_as_the_target_looks():
    one, n, trail = answer_of("your_map", "How far does one reward travel?").numbers[0].result["moved"]
    assert 1 == one < n <= 4 < trail


@pytest.mark.parametrize("tab", ["Routes", "Inside the agents", "Training or greedy", "Sweeps"])
@pytest.mark.parametrize(
    "world",
    [
        {"map": "SG"},
        {"map": "S.G\n.H.", "slip": 1.0, "step_reward": 0.0},
        {"map": "G..\n.S#\n010", "goal_reward": 100.0},
    ],
    ids=["tiny", "all slip", "windy"],
)
def test_an_odd_world_gets_whole_sentences(tab, world):
    text = said("your_map", tab=tab, episodes=2, runs=5, **world)
    assert not any(fault in text for fault in ("nan", "inf", "off the scale"))


def test_a_map_with_no_way_through_is_refused_beside_its_box_and_kept():
    app = visit("your_map", map="S#G")
    assert "unreachable" in prose(app)
    assert app.text_area[0].value == "S#G"
    assert app.get("bidi_component")


def test_the_size_that_was_read_stands_under_the_box():
    assert "2 rows × 3 columns, with wind" in prose(visit("your_map", map="S..\n..G\n010", episodes=2, runs=5))


def test_agents_that_rightly_head_for_a_hole_are_not_called_lost():
    assert "in a hole, and rightly" in said("your_map", map="S..\n.H.\n..G", hole_reward=0.0, episodes=100, runs=10)
