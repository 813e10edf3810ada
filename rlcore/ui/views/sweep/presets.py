from rlcore.ui.page import Preset

PRESETS = (
    Preset(
        "Does the best n shrink with more episodes?",
        "With more episodes there is time for values to spread step by step, and a target's noise matters more.",
        episodes=100,
    ),
    Preset(
        "Does noise favour short steps?",
        "Each further reward in a target brings its own noise.",
        noise=0.3,
    ),
    Preset("Book: Figures 7.2 and 12.6", "Sutton & Barto's Figure 7.2 (n-step TD) beside Figure 12.6 (TD(λ))."),
    Preset("Book: Figure 12.3", "Sutton & Barto's Figure 12.3: the off-line λ-return.", method="λ-return"),
    Preset("Book: Figure 12.8", "Sutton & Barto's Figure 12.8: true online TD(λ).", method="True online TD(λ)"),
)
