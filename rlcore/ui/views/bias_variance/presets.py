from rlcore.ui.rail import Preset
from rlcore.ui.views.bias_variance.settings import ALL_STATES, BY_EPISODE, VISITS, Bias

PRESETS = (
    Preset(
        "Who is biased at equal step sizes?",
        "Both. A constant α keeps part of the first guess, whatever the target. Move the state to B and compare again.",
        Bias.mc_alpha.at(0.1),
    ),
    Preset(
        "Is 1/N always unbiased?",
        "No. After one episode, two runs in five have not visited A, and still hold the first guess.",
        Bias.episodes.at(1),
    ),
    Preset(
        "Is TD biased if it starts at the truth?",
        "Yes, a little. It bootstraps from neighbours whose errors move with its own. A constant α keeps that alive.",
        Bias.tab.at(BY_EPISODE),
        Bias.from_truth.at(True),
        Bias.mc_alpha.at(0.1),
    ),
    Preset(
        "Is every-visit biased without discounting?",
        "Not here. At γ = 1 an episode's visits all have the same return, so later ones cannot pull its average up.",
        Bias.tab.at(VISITS),
        Bias.visit_gamma.at(1.0),
    ),
    Preset(
        "Does the dip show over all the states?",
        "Yes. The first guess pulls every estimate inwards and bootstrapping pushes it outwards, so for a while the "
        "two cancel.",
        Bias.tab.at(BY_EPISODE),
        Bias.which.at(ALL_STATES),
        Bias.td_alpha.at(0.15),
    ),
)
