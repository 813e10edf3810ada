from dataclasses import replace

from rlcore.ui import walk_controls as c
from rlcore.ui.controls import SEED, Menu, Several
from rlcore.ui.page import Page, Tab
from rlcore.ui.views.random_walk import race, step_sizes
from rlcore.ui.views.random_walk.presets import PRESETS

TD = (
    Menu("td", "TD method", "TD(0)", c.TD_METHODS),
    replace(c.N, enabled=lambda s: s.td == "n-step TD"),
    replace(c.LAM, enabled=lambda s: s.td in c.LAMBDA_METHODS),
)
MC_ALPHAS = Several("mc_alphas", "Monte Carlo step sizes", [0.01, 0.02, 0.03, 0.04], c.MC_ALPHA.options, most=5)
TD_ALPHAS = Several("td_alphas", "TD step sizes", [0.05, 0.1, 0.15], c.ALPHAS, most=5)
BATCH_VISITS = replace(c.MC_VISITS, name="batch_visits", default="every")
SETUP = (*c.WORLD, c.INITIAL, c.RUNS, SEED)

Page(
    __file__,
    "walk",
    "Which learns the values sooner?",
    [
        Tab("Learning", race.show, [c.MC_ALPHA, c.TD_ALPHA, c.EPISODES, c.STATES], [c.MC_VISITS, *TD, *SETUP]),
        Tab("Step sizes", step_sizes.show, [MC_ALPHAS, TD_ALPHAS, c.EPISODES], [c.MC_VISITS, *TD, c.STATES, *SETUP]),
        Tab("Batch", race.show_batch, [c.EPISODES, c.STATES, BATCH_VISITS], SETUP),
    ],
    PRESETS,
).show()
