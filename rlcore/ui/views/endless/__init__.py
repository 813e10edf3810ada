"""The settings of the page about episodes that do not end."""

from rlcore.ui.controls import Steps, Toggle
from rlcore.ui.walk_settings import WalkSettings


class Endless(WalkSettings):
    prefix = "endless"

    cap = Steps("Cut episodes off after step", 5, (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 1000))
    mistake = Toggle("Take a cut for an ending", False)
    steps = Steps("Steps", 2000, (100, 200, 500, 1000, 2000, 5000, 10_000, 50_000))
    endless_gamma = WalkSettings.gamma.but(default=0.9, high=0.99)
    episodes = WalkSettings.episodes.but(default=200)
    td_alpha = WalkSettings.td_alpha.but(default=0.05)


MORE = (Endless.mc_alpha, Endless.visits, Endless.states, Endless.right, Endless.noise, Endless.initial)
SAMPLE = (Endless.runs, Endless.seed)
