from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Slider
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.traces import mix, over_time, two_views
from rlcore.old_ui.views.traces.presets import PRESETS
from rlcore.old_ui.views.traces.setup import last_step

LAM = replace(c.LAM, step=0.05)
STEP = Slider("step", "From step", 0, 0, last_step)
LENGTH = replace(c.LENGTH, options=(3, 7, 15, 30, 60))
MORE = [c.AFTER, replace(c.STATES, high=19), *c.WORLD, c.INITIAL, SEED]

Page(
    __file__,
    "traces",
    "How does λ mix all the n-step returns?",
    [
        Tab("The λ-return", mix.show, [LAM, LENGTH, STEP], MORE),
        Tab("Traces", over_time.show, [LAM, LENGTH], MORE),
        Tab("Forward and backward", two_views.show, [LAM, replace(c.ALPHA, default=0.5), LENGTH], MORE),
        Tab("Where it leads", mix.show_onward, [LAM, LENGTH, STEP], MORE),
    ],
    PRESETS,
).show()
