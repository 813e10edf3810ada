from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rlcore.ui.controls import Control
from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.agents.tabs import TABS
from rlcore.ui.views.your_map.settings import YourMap as S
from rlcore.ui.views.your_map.settings import under_box

QUESTIONS = (
    "What do the agents learn on my map?",
    "How do they find their way on my map?",
    "What does exploring cost on my map?",
)
WORLD = [S.slip, S.step_reward, S.goal_reward, S.hole_reward]

# The map leaves room for three controls above the picture.
FRONTS: list[list[Control[Any]]] = [
    [S.epsilon, S.slip],
    [S.epsilon, S.colour],
    [S.epsilon, S.summary],
]


def with_map(tab: Tab[S], question: str, front: Sequence[Control[Any]]) -> Tab[S]:
    front = [*front, S.agents]
    more = [control for control in (*WORLD, *tab.controls) if control not in front]
    return replace(tab, question=question, front=front, more=more, box=S.map, under_box=under_box)


PAGE = Page(__file__, S, list(map(with_map, TABS, QUESTIONS, FRONTS)))

if __name__ == "__main__":
    PAGE.show()
