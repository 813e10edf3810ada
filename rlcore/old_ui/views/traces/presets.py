from rlcore.old_ui.page import Preset

PRESETS = (
    Preset("Which return is left at λ = 0?", "All the weight is on one step: this is TD(0).", lam=0.0),
    Preset("And at λ = 1?", "All the weight is on the full return: this is Monte Carlo's target.", lam=1.0),
    Preset(
        "How high can a trace pile up?",
        "A long episode revisits a state before its trace has faded.",
        tab="Traces",
        lam=0.95,
        steps=30,
    ),
    Preset(
        "When do the two views part?",
        "When values move during the episode. Here the episode is longer and the step is larger.",
        tab="Forward and backward",
        alpha=0.7,
        steps=15,
    ),
)
