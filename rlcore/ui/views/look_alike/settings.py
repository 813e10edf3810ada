from rlcore.ui.controls import Slider, Steps
from rlcore.ui.walk_settings import MethodSettings

GROUPED = "Grouped states"


class Alike(MethodSettings):
    prefix = "alike"

    dependence = Slider(
        "How much the way to X matters",
        0.4,
        0.0,
        1.0,
        0.1,
        help="The chance of +1 after B, less the chance of +1 after A.",
    )
    lam = MethodSettings.lam.but(default=0.7, step=0.05)
    td_alpha = MethodSettings.td_alpha.but(label="Step size α of TD(λ)")
    episodes = MethodSettings.episodes.but(default=200, options=(20, 50, 100, 200, 500, 1000, 2000))
    share = Slider("Share of walks from A", 0.25, 0.05, 0.95, 0.05)

    states = Steps("States", 15, (5, 9, 15, 25, 45, 75, 200, 1000))
    groups = Slider("Groups", 5, 1, lambda s: min(s.states, 25), 1)
    jump = Steps("Longest jump", 1, (1, 2, 5, 10, 20, 50, 100), help="A step goes up to this far, to either side.")
    group_lam = lam.but(default=0.0)
    group_alpha = Steps("Step size α of TD(λ)", 0.005, (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1))
    group_episodes = episodes.but(default=500, options=(50, 100, 200, 500, 1000, 2000, 5000))
    group_runs = MethodSettings.runs.but(default=20, options=(5, 10, 20, 50, 100))
