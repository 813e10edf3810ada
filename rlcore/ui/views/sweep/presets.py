from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.sweep.settings import CURVES, Sweep

PRESETS = (
    Preset(
        "Does a longer walk need a larger n?",
        "Yes: the best n goes from 4 to 16. A reward has further to go, and an update carries it only n steps back.",
        Sweep.states.at(51),
    ),
    Preset(
        "What does noise do to the best step size?",
        "It shrinks: every dot moves left, since a smaller step averages away more of the noise.",
        Sweep.noise.at(0.25),
    ),
    Preset(
        "When is looking one step ahead enough?",
        "On a short walk with many episodes. The reward soon reaches every state, and then the steadiest target wins.",
        Sweep.tab.at(CURVES),
        Sweep.curve_states.at(5),
    ),
    Preset(
        "Book: Figure 7.2",
        "The book draws a curve for each n, against the step size. The bars beside it show why a middle n does best.",
        shelf=BOOK,
    ),
    Preset(
        "Book: Figure 12.3",
        "A middle λ does best, as a middle n does: the λ-return is a blend of n-step targets.",
        Sweep.method.at("λ-return"),
        shelf=BOOK,
    ),
    Preset(
        "Book: Figure 12.6",
        "TD(λ) matches the λ-return at small step sizes. At large ones it can diverge, since its traces pile up.",
        Sweep.by.at("λ"),
        shelf=BOOK,
    ),
    Preset(
        "Book: Figure 12.8",
        "True online TD(λ) does not diverge here: its traces allow for what each update has already changed.",
        Sweep.method.at("True online TD(λ)"),
        shelf=BOOK,
    ),
)
