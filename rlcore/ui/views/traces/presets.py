from rlcore.ui.rail import Preset
from rlcore.ui.views.traces.settings import TD_ONE, TRACES, TWO_VIEWS
from rlcore.ui.views.traces.settings import Traces as S

PRESETS = (
    Preset(
        "Which return is left at λ = 0?",
        "The one-step return, so this is TD(0). Each later weight is λ times the one before, which is nothing.",
        S.lam.at(0.0),
    ),
    Preset(
        "Which return is left at λ = 1?",
        "The full return, which is Monte Carlo's target. Each shorter one gets a share of 1 − λ, which is nothing.",
        S.lam.at(1.0),
    ),
    Preset(
        "How high can a trace pile up?",
        "Well past 1. A long episode comes back to a state before its trace has faded, and each visit adds 1.",
        S.tab.at(TRACES),
        S.lam.at(0.95),
        S.steps.at(30),
    ),
    Preset(
        "When do forward and backward views differ?",
        "When values move during the episode, since later TD errors then change. A "
        "larger step and more revisits widen the gap.",
        S.tab.at(TWO_VIEWS),
        S.alpha.at(0.7),
        S.steps.at(15),
    ),
    Preset(
        "Does a small α make TD(1) Monte Carlo?",
        "Nearly. The values hardly move within the episode, so they are as "
        "good as frozen, and TD(1) follows Monte Carlo.",
        S.tab.at(TD_ONE),
        S.alpha.at(0.05),
    ),
)
