from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.random_walk.settings import BATCH, STEP_SIZES, Race

PRESETS = (
    Preset(
        "Who wins with equal step sizes?",
        "TD. A return is 0 or 1, so it throws Monte Carlo's estimates about. TD's targets lie close to the estimates.",
        Race.mc_alpha.at(0.1),
    ),
    Preset(
        "What if the first guess is poor?",
        "Monte Carlo wins. TD learns from its own guesses, so a poor start lingers. An average forgets it at once.",
        Race.initial.at(0.0),
    ),
    Preset(
        "What if rewards are noisy?",
        "TD wins. A return sums the noise of every step that follows. TD's target takes in the noise of one.",
        Race.noise.at(0.5),
        Race.mc_alpha.at(0.1),
    ),
    Preset(
        "Book: Example 6.2",
        "At constant step sizes, TD(0) learns sooner than every-visit Monte Carlo, since its targets scatter less.",
        Race.tab.at(STEP_SIZES),
        Race.visits.at("every"),
        shelf=BOOK,
    ),
    Preset(
        "Book: Figure 6.2",
        "Given the same episodes and no step size, TD still does better: it uses how the states lead to each other.",
        Race.tab.at(BATCH),
        shelf=BOOK,
    ),
)
