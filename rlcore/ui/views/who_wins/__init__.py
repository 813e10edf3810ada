"""The settings of the page on who wins where."""

from typing import Any

from rlcore.ui.controls import Look, Several, Steps
from rlcore.ui.walk_settings import WalkSettings

# Each contender's name on the map.
USUAL = {"Monte Carlo": "MC", "TD(0)": "TD"}
EXTRAS = {"n-step TD": "n-step", "True online TD(λ)": "TD(λ)"}
# The settings that a map can cover: each one's name in a link, and in the library.
AXES = {
    "Episodes": "episodes",
    "Initial value": "initial",
    "Reward noise": "reward_noise",
    "Discount γ": "gamma",
    "States": "n_states",
}
_LABELS = {axis: axis for axis in AXES} | {"Initial value": "First guess"}


class Wins(WalkSettings):
    prefix = "wins"

    episodes = Steps("Episodes", 10, (2, 5, 10, 30, 100))
    initial = Steps("First guess", 0.5, (0.0, 0.25, 0.5, 0.75, 1.0))
    noise = Steps("Reward noise", 0.0, (0.0, 0.05, 0.1, 0.3, 1.0))
    gamma = Steps("Discount γ", 1.0, (0.5, 0.8, 0.9, 0.97, 1.0))
    states = Steps("States", 5, (3, 5, 9, 13, 19))
    across = Look("The map's columns", "Episodes", _LABELS)
    up = Look("The map's rows", "Initial value", _LABELS)
    extras = Several[str]("Also competing", [], list(EXTRAS))
    n = WalkSettings.n.but(low=2, default=2, enabled=lambda s: "n-step TD" in s.extras)
    lam = WalkSettings.lam.but(default=0.5, enabled=lambda s: "True online TD(λ)" in s.extras)


COVERED: dict[str, Steps[Any]] = dict(
    zip(AXES.values(), (Wins.episodes, Wins.initial, Wins.noise, Wins.gamma, Wins.states), strict=True)
)
