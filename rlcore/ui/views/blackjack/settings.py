from rlcore.ui.controls import Slider, Steps, Switch, Toggle
from rlcore.ui.settings import Settings

POLICIES = "Policies"
ERRORS, BATCH = "Errors", "Batch TD(0)"
_ALPHAS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


class Game(Settings):
    prefix = "blackjack"

    stick = Slider("Stick on", 20, 12, 21, 1, help="The player hits until the sum is this or more.")
    td = Switch("TD method", "TD(0)", ("TD(0)", BATCH))
    td_step = Steps("TD step size α", 0.02, _ALPHAS, enabled=lambda s: s.td != BATCH)
    show = Switch("Show", "Values", ("Values", ERRORS))

    starts = Toggle("Exploring starts for Monte Carlo", True, help="Without them it explores by ε, as Q-learning does.")
    epsilon = Slider("Exploration ε", 0.5, 0.0, 1.0, 0.05)
    q_step = Steps("Q-learning step size α", 0.01, _ALPHAS)
