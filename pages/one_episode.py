from dataclasses import replace

from rlcore.old_ui import walk_controls as c
from rlcore.old_ui.controls import SEED, Menu, Slider, Text, Toggle
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.one_episode import replay, returns, typed
from rlcore.old_ui.views.one_episode.presets import EXAMPLE_6_4, PRESETS, RETURNS, VALUES

METHODS = [
    Menu("left", "Left method", "Monte Carlo", list(c.METHODS)),
    Menu("right_method", "Right method", "TD(0)", list(c.METHODS)),
]
ALPHA = replace(c.ALPHA, default=0.3)  # large enough to see the bars move
SETTINGS = [c.N, c.LAM, Toggle("average", "Monte Carlo averages (1/N)", False)]
SAMPLED = [c.LENGTH, c.STATES, *c.WORLD, c.INITIAL, SEED]
TEXT = Text("text", "Episodes, one a line: state, reward, state, reward", EXAMPLE_6_4, height=280)
NUMBER = Slider("number", "Episode", 1, 1, typed.episode_count)
GAMMA = replace(c.GAMMA, name="typed_gamma")
INITIAL = replace(c.INITIAL, name="typed_initial", default=0.0, low=-10.0, high=10.0)

Page(
    __file__,
    "episode",
    "What exactly does each method do with one episode?",
    [
        Tab("Replay", replay.show_sampled, [*METHODS, ALPHA, c.AFTER], [*SETTINGS, *SAMPLED]),
        Tab(VALUES, typed.show_values, [GAMMA, ALPHA], [c.N, c.LAM, INITIAL], [TEXT]),
        Tab(RETURNS, returns.show, [GAMMA, NUMBER], side=[TEXT]),
        Tab("Your replay", typed.show_replay, [*METHODS, ALPHA, NUMBER], [*SETTINGS, GAMMA, INITIAL], [TEXT]),
    ],
    PRESETS,
).show()
