"""The four tabs of the cliff and of a visitor's own map."""

from typing import Any

from rlcore.ui.tab import Tab
from rlcore.ui.views.agents import greedy, inside, routes, sweeps
from rlcore.ui.views.agents.settings import GREEDY, INSIDE, ROUTES
from rlcore.ui.views.agents.settings import AgentSettings as S

_MORE = (S.decay, S.gamma, S.initial, S.cap, S.mc_alpha, S.visits, S.n, S.lam, S.runs, S.seed)

TABS: list[Tab[Any]] = [
    Tab(
        ROUTES,
        "SARSA or Q-learning",
        "When does Q-learning earn less than SARSA, and why?",
        routes.show,
        [S.epsilon, S.alpha, S.episodes, S.agents],
        [S.summary, S.window, *_MORE],
    ),
    Tab(
        INSIDE,
        "Finding the way",
        "How does an agent find its way?",
        inside.show,
        [S.epsilon, S.colour, S.agents],
        [S.episodes, S.alpha, *_MORE],
    ),
    Tab(
        GREEDY,
        "The cost of exploring",
        "What does exploring cost?",
        lambda s: sweeps.show(s) if s.look == "sweep" else greedy.show(s),
        [S.epsilon, S.alpha, S.summary, S.agents],
        [S.look, S.swept, S.episodes, S.window, *_MORE],
    ),
]
