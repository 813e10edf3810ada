"""The four tabs of the cliff and of a visitor's own map."""

from typing import Any

from rlcore.ui.tab import Tab
from rlcore.ui.views.agents import greedy, inside, routes, sweeps
from rlcore.ui.views.agents.settings import GREEDY, INSIDE, ROUTES, SWEEPS
from rlcore.ui.views.agents.settings import AgentSettings as S

_MORE = (S.decay, S.gamma, S.initial, S.cap, S.mc_alpha, S.visits, S.n, S.lam, S.runs, S.seed)

TABS: list[Tab[Any]] = [
    Tab(
        ROUTES,
        ROUTES,
        "When does Q-learning earn less than SARSA, and why?",
        routes.show,
        [S.epsilon, S.alpha, S.episodes, S.agents],
        [S.summary, S.window, *_MORE],
    ),
    Tab(
        INSIDE,
        INSIDE,
        "How does an agent find its way?",
        inside.show,
        [S.epsilon, S.colour, S.agents],
        [S.episodes, S.alpha, *_MORE],
    ),
    Tab(
        GREEDY,
        GREEDY,
        "What does exploring cost?",
        greedy.show,
        [S.epsilon, S.alpha, S.summary, S.agents],
        [S.episodes, S.window, *_MORE],
    ),
    Tab(
        SWEEPS,
        SWEEPS,
        "How do α and ε change what an agent earns?",
        sweeps.show,
        [S.swept, S.episodes, S.summary, S.agents],
        [S.epsilon, S.alpha, *_MORE],
    ),
]
