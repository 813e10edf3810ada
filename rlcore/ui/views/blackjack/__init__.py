"""The settings of the blackjack page, and the words that both its tabs use."""

from rlcore.ui.controls import Slider, Steps, Switch, Toggle
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.settings import Settings

ERRORS, BATCH = "Errors", "Batch TD(0)"
CHECKPOINTS = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 500_000]
NATURALS = "Here a natural is a plain 21, while in the book it beats other 21s."
TERMS = {
    "natural": "21 from the first two cards: an ace and a ten.",
    "usable ace": "An ace that counts as 11, and can fall back to 1.",
    "stick": "Take no more cards. The dealer then draws to 17, and the higher sum wins unless it is over 21.",
    "hit": "Take another card.",
}
_ALPHAS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


class Game(Settings):
    prefix = "blackjack"

    stick = Slider("Stick on", 20, 12, 21, 1)
    td = Switch("TD method", "TD(0)", ("TD(0)", BATCH))
    td_step = Steps("TD's step size", 0.02, _ALPHAS, enabled=lambda s: s.td != BATCH)
    show = Switch("Show", "Values", ("Values", ERRORS))

    starts = Toggle(
        "Exploring starts for Monte Carlo",
        True,
        help="Each game begins with a random hand and action. Without that, it explores by ε, as Q-learning does.",
    )
    epsilon = Slider("Exploration ε", 0.5, 0.0, 1.0, 0.05)
    q_step = Steps("Q-learning's step size", 0.01, _ALPHAS)


def games_played(start: int) -> Scrubber:
    return Scrubber("Games played", [f"{games:,}" for games in CHECKPOINTS], CHECKPOINTS.index(start), frame_ms=600)
