from rlcore.ui.controls import Steps
from rlcore.ui.walk_settings import WalkSettings


class Endless(WalkSettings):
    prefix = "endless"

    cap = Steps("Step cap", 5, (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 1000), help="An episode is cut off here.")
    steps = Steps("Steps", 2000, (100, 200, 500, 1000, 2000, 5000, 10_000, 50_000))
    endless_gamma = WalkSettings.gamma.but(default=0.9, high=0.99)
    episodes = WalkSettings.episodes.but(default=200)
    td_alpha = WalkSettings.td_alpha.but(default=0.05)
