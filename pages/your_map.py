from dataclasses import replace

from rlcore.ui.page import Page
from rlcore.ui.views.agents.tabs import TABS
from rlcore.ui.views.your_map.presets import PRESETS
from rlcore.ui.views.your_map.settings import YourMap as S
from rlcore.ui.views.your_map.settings import under_box

QUESTIONS = (
    "What do the agents learn on my map?",
    "How do they find their way on my map?",
    "What does exploring cost on my map?",
    "Which α and ε suit my map?",
)
WORLD = [S.slip, S.step_reward, S.goal_reward, S.hole_reward]

routes, *others = (
    replace(tab, question=question, more=[*WORLD, *tab.more], side=[S.brush, S.map], under_side=under_box)
    for tab, question in zip(TABS, QUESTIONS, strict=True)
)
routes = replace(routes, front=[S.epsilon, S.slip, S.agents], more=[S.alpha, S.episodes, *routes.more[1:]])

PAGE = Page(__file__, S, [routes, *others], PRESETS)

if __name__ == "__main__":
    PAGE.show()
