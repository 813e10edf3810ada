from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.look_alike.settings import GROUPED, Alike

PRESETS = (
    Preset(
        "What if X really is one state?",
        "TD is right, and faster. X is Markov, so every walk through it is evidence about A, wherever it began.",
        Alike.dependence.at(0.0),
    ),
    Preset(
        "Can λ buy the truth back?",
        "Yes. At λ = 1 the target is the whole return, with no estimate of X in it. The price is more noise.",
        Alike.dependence.at(0.8),
        Alike.lam.at(1.0),
    ),
    Preset(
        "What if every state has its own value?",
        "Both settle on the truth. TD goes wrong only when the estimate that it leans on cannot be right.",
        Alike.tab.at(GROUPED),
        Alike.groups.at(15),
    ),
    Preset(
        "Book: Example 9.1",
        "On 1,000 states in ten groups, Monte Carlo settles on the closest staircase, and TD(0) on a flatter one.",
        Alike.tab.at(GROUPED),
        Alike.states.at(1000),
        Alike.groups.at(10),
        Alike.jump.at(100),
        Alike.group_episodes.at(2000),
        shelf=BOOK,
    ),
)
