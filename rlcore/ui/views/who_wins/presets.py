from rlcore.ui.rail import Preset
from rlcore.ui.views.who_wins.settings import EXTRAS, Wins

PRESETS = (
    Preset(
        "When does Monte Carlo really win?",
        "On a long walk with a poor first guess. TD carries the truth inwards a step at a time, while one return "
        "corrects every state that it passed.",
        Wins.across.at("States"),
        Wins.states.at(19),
        Wins.initial.at(1.0),
        Wins.gamma.at(0.9),
    ),
    Preset(
        "Who copes with noisy rewards?",
        "TD. A return adds up the noise of all its steps, and TD's target holds the noise of one.",
        Wins.across.at("Reward noise"),
        Wins.noise.at(0.3),
    ),
    Preset(
        "Does the middle beat both ends?",
        "Yes, here. Looking a few steps ahead leaves a poor guess sooner than TD(0), with less noise than Monte Carlo.",
        Wins.extras.at(list(EXTRAS)),
        Wins.initial.at(0.25),
    ),
)
