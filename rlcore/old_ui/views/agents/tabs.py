"""The four tabs of the cliff and of a visitor's own map."""

from collections.abc import Callable, Sequence

import rlcore as rl
from rlcore.old_ui.controls import Control, Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.page import Tab
from rlcore.old_ui.views.agents import greedy, inside, routes, sweeps
from rlcore.old_ui.views.agents import setup as c

ROUTES, INSIDE, GREEDY, SWEEPS = "Routes", "Inside the agents", "Training or greedy", "Sweeps"


def agent_tabs(grid_of: Callable[[Settings], rl.Grid], side: Sequence[Control] = ()) -> list[Tab]:
    def tab(label: str, view: Callable[[Settings, rl.Grid], Details], *controls: Sequence[Control]) -> Tab:
        front, more = controls
        return Tab(label, lambda s: view(s, grid_of(s)), [*front, c.AGENTS], [*more, *c.MORE], side)

    return [
        tab(ROUTES, routes.show, [c.EPSILON, c.ALPHA, c.EPISODES], [c.SUMMARY, c.WINDOW]),
        tab(INSIDE, inside.show, [c.EPSILON, c.EPISODES, c.COLOUR], [c.ALPHA]),
        tab(GREEDY, greedy.show, [c.EPSILON, c.ALPHA, c.SUMMARY], [c.EPISODES, c.WINDOW]),
        tab(SWEEPS, sweeps.show, [c.SWEPT, c.EPISODES, c.SUMMARY], [c.EPSILON, c.ALPHA]),
    ]
