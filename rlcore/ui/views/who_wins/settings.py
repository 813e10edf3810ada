from typing import Any

from rlcore.ui.controls import Menu, Several, Steps
from rlcore.ui.walk_settings import WalkSettings

# Each contender's name on the map.
USUAL = {"Monte Carlo": "MC", "TD(0)": "TD(0)"}
EXTRAS = {"n-step TD": "n-step", "True online TD(λ)": "TD(λ)"}
_AXES = ("Episodes", "Initial value", "Reward noise", "Discount γ", "States")


class Wins(WalkSettings):
    prefix = "wins"

    episodes = Steps("Episodes", 10, (2, 5, 10, 30, 100))
    initial = Steps("Initial value", 0.5, (0.0, 0.25, 0.5, 0.75, 1.0))
    noise = Steps("Reward noise", 0.0, (0.0, 0.05, 0.1, 0.3, 1.0))
    gamma = Steps("Discount γ", 1.0, (0.5, 0.8, 0.9, 0.97, 1.0))
    states = Steps("States", 5, (3, 5, 9, 13, 19))
    across = Menu("Columns", "Episodes", _AXES)
    up = Menu("Rows", "Initial value", _AXES)
    extras = Several[str]("Also competing", [], list(EXTRAS))
    n = WalkSettings.n.but(low=2, default=2, enabled=lambda s: "n-step TD" in s.extras)
    lam = WalkSettings.lam.but(default=0.5, enabled=lambda s: "True online TD(λ)" in s.extras)


# The library's name for each setting that a map can cover, and its control.
COVERED: dict[str, Steps[Any]] = {
    "episodes": Wins.episodes,
    "initial": Wins.initial,
    "reward_noise": Wins.noise,
    "gamma": Wins.gamma,
    "n_states": Wins.states,
}
