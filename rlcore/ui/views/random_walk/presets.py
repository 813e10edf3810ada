from rlcore.ui.page import Preset

PRESETS = (
    Preset(
        "Who wins with equal step sizes?",
        "Both methods now use α = 0.1. They differ in their target: a whole return, or one step and an estimate. "
        "First-visit Monte Carlo also skips revisits.",
        mc_alpha=0.1,
    ),
    Preset(
        "What if the first guess is poor?",
        "Values start at 0. TD learns from its own guesses, so a poor start spreads. 1/N forgets it at once.",
        initial=0.0,
    ),
    Preset(
        "What if rewards are noisy?",
        "Both use α = 0.1. A return sums the noise of every step that follows. TD's target takes in the noise of one.",
        noise=0.5,
        mc_alpha=0.1,
    ),
    Preset(
        "Book: Example 6.2",
        "Sutton & Barto's Example 6.2: every-visit Monte Carlo and TD(0), each at several constant step sizes.",
        tab="Step sizes",
        visits="every",
    ),
    Preset("Book: Figure 6.2", "Sutton & Barto's Figure 6.2: batch training on the five-state walk.", tab="Batch"),
)
