from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Menu
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.sweep import best_alpha, one_alpha
from rlcore.old_ui.views.sweep.presets import PRESETS

METHOD = Menu("method", "λ method", "Accumulating TD(λ)", list(c.LAMBDA_METHODS))
SWEEP = [replace(c.STATES, default=19), replace(c.EPISODES, default=10), METHOD]
SWEEP_MORE = [*c.WORLD, replace(c.INITIAL, default=0.0), c.RUNS, SEED]
CURVES = [
    c.ALPHA,
    replace(c.STATES, name="curve_states"),
    replace(c.EPISODES, name="curve_episodes", default=50),
    METHOD,
]
CURVES_MORE = [*c.WORLD, replace(c.INITIAL, name="curve_initial"), replace(c.RUNS, name="curve_runs", default=50), SEED]

Page(
    __file__,
    "sweep",
    "How far ahead should an update look?",
    [
        Tab("Best step size", best_alpha.show_curves, SWEEP, SWEEP_MORE),
        Tab("Heat map", best_alpha.show_heat, SWEEP, SWEEP_MORE),
        Tab("Learning curves", one_alpha.show, CURVES, CURVES_MORE),
    ],
    PRESETS,
    last_kernel="td_lambda",
).show()
