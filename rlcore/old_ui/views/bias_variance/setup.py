"""The experiment behind the estimates' bias and variance."""

import rlcore as rl
from rlcore.exact.moments import ExactMoments, why_not_exact
from rlcore.old_ui.calls import Call
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.walk_controls import AVERAGE, monte_carlo_of, walk_of

ALL_STATES = "All"


def methods_of(s: Settings) -> list[rl.Method]:
    return [monte_carlo_of(s), rl.NStepTD(1, s.td_alpha)]


def initial_of(s: Settings) -> float | list[float]:
    return walk_of(s).true_values().tolist() if s.from_truth else s.initial


def comparison_of(s: Settings, episodes: int) -> Call[rl.Comparison]:
    size = {"runs": s.runs, "episodes": episodes, "initial": initial_of(s), "seed": s.seed}
    return Call("comparison", rl.compare, walk_of(s), methods_of(s), **size)


def exact_of(s: Settings, method: rl.Method, episodes: int) -> Call[ExactMoments] | None:
    walk, name = walk_of(s), "exact_monte_carlo" if isinstance(method, rl.MonteCarlo) else "exact_td"
    if why_not_exact(walk, method):
        return None
    return Call(name, rl.exact_moments, walk, method, episodes=episodes, initial=initial_of(s))


def step_size_notice(s: Settings) -> str:
    if s.mc_alpha == s.td_alpha and s.visits == "every":
        return "The step sizes are equal, so any difference comes from the targets alone."
    if s.mc_alpha == s.td_alpha:
        return "The step sizes are equal, though first-visit Monte Carlo skips revisits and so makes fewer updates."
    usual = "This usual comparison is not a fair one" if s.mc_alpha == AVERAGE else "Take care"
    return f"{usual}: the step sizes differ as well as the targets."
