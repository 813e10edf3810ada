"""The settings of the page about states that share a value, and the race that two of its tabs run."""

from collections.abc import Sequence

import numpy as np

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.controls import Slider, Steps, Toggle
from rlcore.ui.walk_settings import MethodSettings

LIMIT = ("Where TD(λ) settles", r"\Phi^\top D\,(I - \gamma\lambda P)^{-1}\,[\,(I - \gamma P)\,\Phi w - r\,] = 0")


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
    lam = MethodSettings.lam.but(label="λ of TD(λ)", default=0.7, step=0.05)
    td_alpha = MethodSettings.td_alpha.but(label="TD(λ)'s step size")
    episodes = MethodSettings.episodes.but(default=200, options=(20, 50, 100, 200, 500, 1000, 2000))
    share = Slider("Share of walks from A", 0.25, 0.05, 0.95, 0.05)

    states = Steps("States", 15, (5, 9, 15, 25, 45, 75, 200, 1000))
    groups = Slider("Groups", 5, 1, lambda s: min(s.states, 25), 1)
    jump = Steps[int](
        "Longest jump",
        lambda s: s.states // 10 if s.states >= 200 else 1,  # or an episode of a long walk would take too long
        (1, 2, 5, 10, 20, 50, 100),
        help="A step goes up to this far, to either side.",
    )
    group_lam = lam.but(default=0.0)
    group_alpha = Steps("TD(λ)'s step size", 0.005, (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1))
    group_episodes = episodes.but(default=500, options=(50, 100, 200, 500, 1000, 2000, 5000))
    group_runs = MethodSettings.runs.but(default=20, options=(5, 10, 20, 50, 100))

    bootstraps = Toggle("Bootstrapping", True, help="Without it the learner is Monte Carlo.")
    shared = Toggle("A shared weight", True, help="Without it each state has a value of its own.")
    off_policy = Toggle("Off-policy episodes", True, help="Without them the episodes are the policy's own.")


def comparison_of(
    chain: Call[rl.Chain], methods: Sequence[rl.Method], runs: int, episodes: int, initial: float, seed: int
) -> Call[rl.Comparison]:
    kept = np.unique(np.ceil(episodes * np.linspace(0, 1, 31)[1:] ** 2).astype(int)).tolist()
    size = runs, episodes, initial, seed
    return Call("comparison", rl.compare, chain.as_argument, list(methods), *size, checkpoints=kept, weighting="visits")
