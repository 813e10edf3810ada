"""The controls that the random-walk pages share, and the objects that they stand for."""

from dataclasses import replace
from typing import Any

import rlcore as rl
from rlcore.methods.prediction import VISITS, OnlineMethod, step_size
from rlcore.old_ui.calls import Call
from rlcore.old_ui.controls import Settings, Slider, Steps, Switch

AVERAGE = "1/N"
ALPHAS = (0.01, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)

MC_ALPHA = Steps(
    "mc_alpha",
    "Monte Carlo step size",
    AVERAGE,
    (AVERAGE, *ALPHAS),
    help="1/N is the plain average of the returns. A constant α favours recent ones.",
)
ALPHA = Slider("alpha", "Step size α", 0.1, 0.01, 1.0, 0.01)
TD_ALPHA = replace(ALPHA, name="td_alpha", label="TD step size α")
MC_VISITS = Switch("visits", "Monte Carlo visits", "first", VISITS)
N = Slider("n", "Steps ahead n", 4, 1, 32)
LAM = Slider("lam", "Trace decay λ", 0.8, 0.0, 1.0, 0.01)
EPISODES = Steps("episodes", "Episodes", 100, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000))
RUNS = Steps("runs", "Runs", 100, (10, 20, 50, 100, 200, 500, 1000), help="Independent repeats of the experiment.")
STATES = Slider("states", "States", 5, 3, 51, 2)
GAMMA = Slider("gamma", "Discount γ", 1.0, 0.0, 1.0, 0.01)
DRIFT = Slider("right", "Chance of stepping right", 0.5, 0.05, 0.95, 0.05)
NOISE = Slider("noise", "Reward noise", 0.0, 0.0, 1.0, 0.05, help="Its standard deviation, on every step.")
INITIAL = Slider("initial", "Initial value", 0.5, -1.0, 1.0, 0.05)
WORLD = (GAMMA, DRIFT, NOISE)
AFTER = Slider("after", "Episodes learned before", 5, 0, 50)
LENGTH = Steps("steps", "Episode length", 7, (3, 7, 15, 30, 100, 500), help="Of 200 sampled episodes, the nearest.")

LAMBDA_METHODS: dict[str, rl.TDLambda | rl.LambdaReturn] = {
    "Accumulating TD(λ)": rl.TDLambda(),
    "Replacing TD(λ)": rl.TDLambda(trace="replacing"),
    "True online TD(λ)": rl.TDLambda(trace="true-online"),
    "λ-return": rl.LambdaReturn(),
}
METHODS: dict[str, OnlineMethod] = {
    "Monte Carlo": rl.MonteCarlo(),
    "Every-visit Monte Carlo": rl.MonteCarlo("every"),
    "TD(0)": rl.NStepTD(n=1),
    "n-step TD": rl.NStepTD(),
    **LAMBDA_METHODS,
}
TD_METHODS = [name for name, method in METHODS.items() if not isinstance(method, rl.MonteCarlo)]


def walk_of(s: Settings, **changes: Any) -> rl.RandomWalk:
    controls = {"n_states": "states", "gamma": "gamma", "p_right": "right", "reward_noise": "noise"}
    return rl.RandomWalk(
        **{field: getattr(s, name) for field, name in controls.items() if field not in changes} | changes
    )


def scene_of(s: Settings) -> Call[rl.Scene]:
    return Call("scene", rl.sampled_scene, walk_of(s), after=s.after, steps=s.steps, initial=s.initial, seed=s.seed)


def alpha_of(choice: float | str) -> float | None:
    return None if isinstance(choice, str) else choice


def monte_carlo_of(s: Settings) -> rl.MonteCarlo:
    return rl.MonteCarlo(s.visits, alpha_of(s.mc_alpha))


def method_of(name: str, s: Settings, alpha: Any) -> OnlineMethod:
    """The method of that name, with the page's n or λ if it takes one."""
    extra = {"n": s.n} if name == "n-step TD" else {"lam": s.lam} if name in LAMBDA_METHODS else {}
    return replace(METHODS[name], alpha=alpha, **extra)


def step_label(learner: rl.Method | rl.Agent) -> str:
    return "α = 1/N" if (alpha := step_size(learner)) is None else f"α = {alpha:g}"
