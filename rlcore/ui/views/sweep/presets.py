from rlcore.ui.page import Preset

PRESETS = (
    Preset(
        "Does a longer walk want a longer look?",
        "A reward has further to travel, and each update carries it only n steps back.",
        states=51,
    ),
    Preset(
        "Does noise favour short steps?",
        "Each further reward in a target brings its own noise.",
        noise=0.5,
    ),
    Preset("Book: Figures 7.2 and 12.6", "Sutton & Barto's Figure 7.2 (n-step TD) beside Figure 12.6 (TD(λ))."),
    Preset("Book: Figure 12.3", "Sutton & Barto's Figure 12.3: the off-line λ-return.", method="λ-return"),
    Preset("Book: Figure 12.8", "Sutton & Barto's Figure 12.8: true online TD(λ).", method="True online TD(λ)"),
)
