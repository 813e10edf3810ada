from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Steps
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.endless import cut_short
from rlcore.old_ui.views.endless.presets import PRESETS

CAP = Steps("cap", "Step cap", 5, (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 1000), help="An episode is cut off here.")
STEPS = Steps("steps", "Steps", 2000, (100, 200, 500, 1000, 2000, 5000, 10_000, 50_000))
GAMMA = replace(c.GAMMA, name="endless_gamma", default=0.9, high=0.99)
TD_ALPHA = replace(c.TD_ALPHA, default=0.05)
MORE = [c.MC_ALPHA, c.MC_VISITS, c.STATES, c.DRIFT, c.NOISE, c.INITIAL, c.RUNS, SEED]

Page(
    __file__,
    "endless",
    "What if episodes do not end?",
    [
        Tab("Cut short", cut_short.show_capped, [CAP, replace(c.EPISODES, default=200), TD_ALPHA], [c.GAMMA, *MORE]),
        Tab("Never ending", cut_short.show_continuing, [GAMMA, STEPS, TD_ALPHA], MORE),
    ],
    PRESETS,
).show()
