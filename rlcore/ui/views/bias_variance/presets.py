from rlcore.ui.rail import Preset
from rlcore.ui.views.bias_variance.settings import ALL_STATES, BY_EPISODE, VISITS, Bias

PRESETS = (
    Preset(
        "Does a constant α bias Monte Carlo too?",
        "Yes. A constant α keeps part of the first guess, whatever the target. Move the state to B and compare again.",
        Bias.mc_alpha.at(0.1),
    ),
    Preset(
        "Is a plain average of returns always unbiased?",
        "No. After one episode, two runs in five have not visited A, and still hold the first guess.",
        Bias.episodes.at(1),
    ),
    Preset(
        "Is TD biased if it starts at the truth?",
        "Yes, a little. Its lasting bias needs no wrong guess, only a constant α. It shrinks with α.",
        Bias.tab.at(BY_EPISODE),
        Bias.from_truth.at(True),
    ),
    Preset(
        "Is every-visit Monte Carlo biased at γ = 1?",
        "Not here. At γ = 1 an episode's visits all have the same return, so later ones cannot pull its average up.",
        Bias.tab.at(VISITS),
        Bias.visit_gamma.at(1.0),
    ),
    Preset(
        "Does TD's dip survive averaging over states?",
        "Yes. The first guess holds the estimates too near 0.5, and the latest steps push them too near 0 and 1. For a "
        "while the two cancel.",
        Bias.tab.at(BY_EPISODE),
        Bias.which.at(ALL_STATES),
        Bias.td_alpha.at(0.15),
    ),
)
