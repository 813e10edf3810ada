from rlcore.old_ui.page import Preset

PRESETS = (
    Preset(
        "When does Monte Carlo really win?",
        "A long walk and a poor first guess. TD carries the truth inwards a step at a time, while one return "
        "corrects every state that it passed.",
        across="States",
        states=19,
        initial=1.0,
        gamma=0.9,
    ),
    Preset(
        "Who copes with noisy rewards?",
        "A return adds up the noise of all its steps, and TD's target holds the noise of one.",
        across="Reward noise",
        noise=0.3,
    ),
    Preset(
        "Does the middle beat both ends?",
        "n-step TD and true online TD(λ) join, each at its own best step size.",
        extras=["n-step TD", "True online TD(λ)"],
        initial=0.25,
    ),
)
