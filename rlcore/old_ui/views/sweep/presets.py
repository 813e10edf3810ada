from rlcore.old_ui.page import Preset

PRESETS = (
    Preset(
        "Does a longer walk want a longer look?",
        "A reward has further to travel, and each update carries it only n steps back.",
        states=51,
    ),
    Preset(
        "What does noise do to the best step size?",
        "Every dot moves left, since a smaller step averages away more of the noise.",
        noise=0.25,
    ),
    Preset("Book: Figures 7.2 and 12.6", "Sutton & Barto's Figure 7.2 (n-step TD) beside Figure 12.6 (TD(λ))."),
    Preset("Book: Figure 12.3", "Sutton & Barto's Figure 12.3: the off-line λ-return.", method="λ-return"),
    Preset("Book: Figure 12.8", "Sutton & Barto's Figure 12.8: true online TD(λ).", method="True online TD(λ)"),
)
