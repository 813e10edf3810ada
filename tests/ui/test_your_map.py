import pytest

from rlcore.ui.views.your_map.maps import MAPS
from tests.ui.visits import answer_of, prose, said, settings_of, verdict_of, visit

LOOKS = [
    ("routes", "routes"),
    ("inside", "loop"),
    ("inside", "values"),
    ("exploring", "episodes"),
    ("exploring", "sweep"),
]
LAKE = dict(MAPS["FrozenLake"])


def ways(**settings):
    return [picture.tables[0].result for picture in answer_of("your_map", **settings).pictures[:-1]]


@pytest.mark.parametrize(
    ("name", "best"), [("FrozenLake", 14 / 17), ("Russell and Norvig's 4 × 3", 0.705308), ("Windy gridworld", -15)]
)
def test_a_built_in_world_has_its_published_best_return(name, best):
    assert settings_of("your_map", **dict(MAPS[name])).grid().result.best_return() == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("name", MAPS)
def test_the_agents_find_their_way_on_a_built_in_map(name):
    assert not verdict_of("your_map", **dict(MAPS[name])).is_lost


def test_on_ice_a_board_has_arrows_and_their_exact_chance_in_place_of_a_route():
    censuses = settings_of("your_map", **LAKE).comparison().result.censuses
    learned = answer_of("your_map", tab="inside", look="values", **LAKE).pictures
    for table, picture, census in zip(ways(**LAKE), learned, censuses, strict=True):
        chance = census.returns[census.run]  # only the goal pays, and it pays 1
        assert 0.5 < chance < 14 / 17 + 1e-9
        assert "arrow" in set(table["kind"])
        for each in (table, picture.tables[1].result):
            assert "route" not in set(each["kind"])
            assert f"{chance:.0%}" in each["title"].iloc[-1]


def test_long_episodes_are_not_blamed_where_steps_are_free():
    free = {"map": "S....\n.....\n....G", "step_reward": 0.0, "goal_reward": 1.0, "cap": 20, "episodes": 20}
    verdict = verdict_of("your_map", agents=["Monte Carlo", "SARSA"], **free)
    assert verdict.trailer is not None
    assert verdict.cause == ""


@pytest.mark.parametrize(("tab", "look"), LOOKS)
@pytest.mark.parametrize(
    "world",
    [
        {"map": "SG"},
        {"map": "S.G\n.H.", "slip": 1.0, "step_reward": 0.0},
        {"map": "S.G\n.H.", "step_reward": 0.0, "hole_reward": 0.0},
        {"map": "G..\n.S#\n010", "goal_reward": 100.0},
        {"map": "S.G#.\nCCC##", "gamma": 0.0},
        {"map": "S.G#.\nCCC##", "cap": 20, "epsilon": 0.5},
    ],
    ids=["tiny", "all slip", "nothing pays", "windy", "no future", "a sealed cell"],
)
def test_an_odd_world_gets_whole_sentences(tab, look, world):
    text = said("your_map", tab=tab, look=look, episodes=2, runs=5, **world)
    assert not any(fault in text for fault in ("nan", "inf", "off the scale", "None"))


def test_a_map_with_no_way_through_is_refused_beside_its_box_and_kept():
    app = visit("your_map", map="S#G")
    assert "unreachable" in prose(app)
    assert app.text_area[0].value == "S#G"
    assert app.get("bidi_component")


def test_the_size_that_was_read_stands_under_the_box():
    assert "2 rows × 3 columns, with wind" in prose(visit("your_map", map="S..\n..G\n010", episodes=2, runs=5))


def test_agents_that_rightly_head_for_a_hole_are_not_said_to_have_missed_the_goal():
    verdict = verdict_of("your_map", map="S..\n.H.\n..G", hole_reward=0.0, episodes=100, runs=10)
    assert verdict.is_lost
    assert min(verdict.best_route_shares) > 0.5
