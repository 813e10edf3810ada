"""The built-in maps, and the questions that they answer."""

from rlcore.ui.controls import Choice
from rlcore.ui.rail import Preset
from rlcore.ui.views.agents.settings import INSIDE, MEDIAN
from rlcore.ui.views.your_map import maps
from rlcore.ui.views.your_map.settings import YourMap as S
from rlcore.worlds.grid import CLIFF_MAP, WINDY_MAP


def _map(name: str, note: str, text: str, *choices: Choice) -> Preset:
    return Preset(name, note, S.map.at(text), *choices, shelf="Maps")


PRESETS = (
    Preset(
        "How often does ε = 0 lock Monte Carlo in?",
        "In most runs. A move that once led to a long episode keeps that poor return, since it is never tried again. "
        "TD's values start too high and fall slowly, which keeps it trying.",
        S.map.at(maps.OPEN_FIELD),
        S.agents.at(["Monte Carlo", "SARSA", "Q-learning"]),
        S.epsilon.at(0.0),
        S.mc_alpha.at("1/N"),
        S.runs.at(200),
        S.summary.at(MEDIAN),
    ),
    Preset(
        "How far does one reward travel?",
        "One move back under SARSA, n under n-step SARSA, and the whole trail under SARSA(λ). At γ = 0.9 a Q of −10 "
        "expects steps for ever, so only the goal is a surprise.",
        S.tab.at(INSIDE),
        S.map.at(maps.OPEN_FIELD),
        S.agents.at(["SARSA", "n-step SARSA", "SARSA(λ)"]),
        S.episodes.at(1),
        S.gamma.at(0.9),
        S.initial.at(-10),
        S.lam.at(0.95),
    ),
    _map("Bridge", "A short way between two cliffs, and a long safe one.", maps.BRIDGE),
    _map("Maze", "With nothing to fall off, exploring costs only steps.", maps.MAZE),
    _map(
        "Icy cliff",
        "One move in five slips sideways, even when greedy. So Q-learning leaves the edge too.",
        CLIFF_MAP,
        S.slip.at(0.2),
    ),
    _map(
        "FrozenLake",
        "Gymnasium's lake. Two moves in three slip, and only the goal pays. The best policy arrives 14 times in 17.",
        maps.FROZEN_LAKE,
        S.slip.at(0.6667),
        S.step_reward.at(0.0),
        S.goal_reward.at(1.0),
        S.hole_reward.at(0.0),
        S.alpha.at(0.1),
        S.gamma.at(0.99),
        S.episodes.at(5000),
        S.runs.at(20),
        S.window.at(100),
    ),
    _map(
        "Windy gridworld",
        "Example 6.5. The wind lifts each move by its column's digit, so the best way overshoots and takes 15 steps.",
        WINDY_MAP,
    ),
    _map(
        "4 × 3 world",
        "Russell and Norvig's world. A step costs little, so the long way round the wall beats a slip into the hole.",
        maps.FOUR_BY_THREE,
        S.slip.at(0.2),
        S.step_reward.at(-0.04),
        S.goal_reward.at(1.0),
        S.hole_reward.at(-1.0),
        S.alpha.at(0.1),
    ),
    _map("Four rooms", "News of the goal must pass through two doorways, so learning is slow.", maps.FOUR_ROOMS),
)
