from rlcore.ui.rail import Preset
from rlcore.ui.views.who_wins.settings import EXTRAS, Wins

PRESETS = (
    Preset(
        "When does Monte Carlo win?",
        "When the first guess is poor, as in the top and bottom rows. Its targets ignore the guess, while TD's are "
        "built from it.",
        Wins.initial.at(0.0),
    ),
    Preset(
        "Does a long walk hold TD back?",
        "Yes, from a poor guess. Only the states at the ends see a real outcome, and each episode passes it just a "
        "little further in.",
        Wins.across.at("States"),
        Wins.states.at(19),
        Wins.initial.at(1.0),
        Wins.gamma.at(0.9),
    ),
    Preset(
        "Whose target picks up more reward noise?",
        "Monte Carlo's, so TD wins here. A return adds up the noise of all its steps, TD's target that of one.",
        Wins.across.at("Reward noise"),
        Wins.noise.at(0.3),
    ),
    Preset(
        "Can TD(λ) beat both TD and Monte Carlo?",
        "Yes, here. Looking a few steps ahead leaves a poor guess sooner than TD(0), with less noise than Monte Carlo.",
        Wins.extras.at(list(EXTRAS)),
        Wins.initial.at(0.25),
    ),
)
