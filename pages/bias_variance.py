from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Slider, Steps, Switch, Toggle
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.bias_variance import by_episode, estimates, targets
from rlcore.old_ui.views.bias_variance.presets import BY_EPISODE, PRESETS
from rlcore.old_ui.views.bias_variance.setup import ALL_STATES

STATE = Steps("state", "State", lambda s: c.walk_of(s).state_names[0], lambda s: c.walk_of(s).state_names)
WHICH = replace(STATE, name="which", options=lambda s: [*c.walk_of(s).state_names, ALL_STATES])
SOURCE = replace(STATE, name="source", default=lambda s: c.walk_of(s).state_names[c.walk_of(s).start])
EPISODES = replace(c.EPISODES, default=10)
LOOK_AHEAD = [
    Switch("by", "Look ahead by", "n", list(targets.LOOK_AHEADS)),
    Steps("ahead", "How far", lambda s: "4" if s.by == "n" else "0.8", lambda s: list(targets.LOOK_AHEADS[s.by])),
]
LEARNED = Slider("learned", "Values, from guess to truth", 0, 0, 100, 10, "%.0f%%")
GUESS = replace(c.INITIAL, name="guess", label="Guessed value", default=0.0)
WALK = [c.STATES, *c.WORLD, Steps("runs", "Runs", 2000, (100, 200, 500, 1000, 2000, 5000, 10_000)), SEED]
MORE = [*WALK, c.MC_VISITS, c.INITIAL, Toggle("from_truth", "Start at the true values", False)]

Page(
    __file__,
    "bias",
    "Why is Monte Carlo noisy and TD biased?",
    [
        Tab("Estimates", estimates.show, [STATE, EPISODES, c.MC_ALPHA, c.TD_ALPHA], MORE),
        Tab(BY_EPISODE, by_episode.show, [WHICH, replace(c.EPISODES, name="horizon"), c.MC_ALPHA, c.TD_ALPHA], MORE),
        Tab("Targets", targets.show, [*LOOK_AHEAD, LEARNED, SOURCE], [*WALK, GUESS, EPISODES, c.TD_ALPHA]),
    ],
    PRESETS,
).show()
