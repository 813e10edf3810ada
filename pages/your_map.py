from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rlcore.ui.controls import Control
from rlcore.ui.page import Page
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.agents import MEDIAN, exploring, inside, routes
from rlcore.ui.views.your_map import YourMap as S
from rlcore.ui.views.your_map.maps import MAPS, draw_menu, under_box

WORLD = (S.slip, S.step_reward, S.goal_reward, S.hole_reward)

ICE = Preset(
    "What if the cliff is icy?",
    "Then even the best move can slip over the edge, and Q-learning's targets include those falls. "
    "So it keeps away too, and now it earns more than SARSA.",
    *MAPS["Icy cliff"],
    claim=lambda verdict: verdict.leaders == [1] and verdict.risky_cells[1] <= 2,
)
LAKE = Preset(
    "Can they cross FrozenLake?",
    "Usually, once they stop making random moves. Two moves in three slip sideways, so even the best policy, "
    "given as many steps as it likes, arrives only 14 times in 17.",
    *MAPS["FrozenLake"],
    claim=lambda verdict: not verdict.is_lost,
)
LOCKED_IN = Preset(
    "Does Monte Carlo need random moves?",
    "Yes. Without them, most of its runs settle on a longer route: a move that once led to a long episode is never "
    "tried again. TD's values start too high and fall slowly, which keeps it trying.",
    *MAPS["Open field"],
    S.agents.at(["Monte Carlo", "SARSA", "Q-learning"]),
    S.epsilon.at(0.0),
    S.mc_alpha.at("1/N"),
    S.runs.at(200),
    S.summary.at(MEDIAN),
    claim=lambda verdict: verdict.best_route_shares[0] < 0.5 < min(verdict.best_route_shares[1:]),
)
ONE_REWARD = Preset(
    "How far does one reward travel?",
    "One move back under SARSA, up to n moves under n-step SARSA, and along the whole trail under SARSA(λ). "
    "Here the first guess expects steps for ever, so only the goal is a surprise.",
    S.look.at("values"),
    *MAPS["Open field"],
    S.agents.at(["SARSA", "n-step SARSA", "SARSA(λ)"]),
    S.episodes.at(1),
    S.gamma.at(0.9),
    S.initial.at(-10),
    S.lam.at(0.95),
    claim=lambda verdict: 1 == verdict.moved[0] < verdict.moved[1] <= 4 < verdict.moved[2],
)


def on_my_map(tab: Tab[Any], front: Sequence[Control[Any]], *presets: Preset) -> Tab[S]:
    more = [control for control in (*WORLD, *tab.controls, S.brush) if control not in front]
    return replace(tab, front=front, more=more, presets=presets, book=(), box=S.map, under_box=under_box)


ROUTES = replace(routes.ROUTES, label="Routes", question="Who earns more on my map, and why?")
TABS = [
    on_my_map(ROUTES, [S.epsilon, S.agents], ICE, LAKE, LOCKED_IN),
    on_my_map(inside.INSIDE, [S.look, S.epsilon], ONE_REWARD),
    on_my_map(exploring.EXPLORING, [S.look, S.swept, S.epsilon]),
]
PAGE = Page(__file__, S, TABS, beside_title=draw_menu)

if __name__ == "__main__":
    PAGE.show()
