from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Menu, Several
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.who_wins import contest
from rlcore.old_ui.views.who_wins.presets import PRESETS

LABELS = [control.label for control in contest.SETTINGS.values()]
EPISODES, INITIAL, *WORLD = contest.SETTINGS.values()
FRONT = [
    EPISODES,
    INITIAL,
    Menu("across", "Map across", "Episodes", LABELS),
    Menu("up", "Map up", "Initial value", LABELS),
    Several("extras", "Also competing", [], list(contest.EXTRAS)),
]
MORE = [*WORLD, c.DRIFT, replace(c.N, low=2, default=2), replace(c.LAM, default=0.5), c.RUNS, SEED]

Page(__file__, "wins", "When does each method win?", [Tab("Contest", contest.show, FRONT, MORE)], PRESETS).show()
