"""The settings that the random-walk pages share, and the objects that they stand for."""

from dataclasses import replace
from typing import Any

import rlcore as rl
from rlcore.charts.parts import Span
from rlcore.methods.prediction import OnlineMethod, method_menu
from rlcore.methods.rule import VISITS
from rlcore.ui.calls import Call
from rlcore.ui.controls import Slider, Steps, Switch
from rlcore.ui.settings import Settings

AVERAGE = "1/N"
ALPHAS = (0.01, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
MC_ALPHAS: tuple[float | str, ...] = (AVERAGE, *ALPHAS)

METHODS = method_menu()
TD_METHODS = [name for name, method in METHODS.items() if method.bootstraps]
LAMBDA_METHODS = {name: method for name, method in METHODS.items() if method.look_ahead == "lam"}


def alpha_of(choice: float | str) -> float | None:
    return None if isinstance(choice, str) else choice


class MethodSettings(Settings):
    mc_alpha = Steps[float | str](
        "Monte Carlo's step size",
        AVERAGE,
        MC_ALPHAS,
        help="1/N gives the plain average of the returns. A constant step favours recent ones.",
    )
    alpha = Slider("Step size α", 0.1, 0.01, 1.0, 0.01)
    td_alpha = alpha.but(label="TD's step size")
    visits = Switch("Monte Carlo visits", VISITS[0], VISITS)
    n = Slider("Steps ahead n", 4, 1, 32, 1)
    lam = Slider("Trace decay λ", 0.8, 0.0, 1.0, 0.01)
    gamma = Slider("Discount γ", 1.0, 0.0, 1.0, 0.01)
    initial = Slider("First guess", 0.5, -1.0, 1.0, 0.05)
    episodes = Steps("Episodes", 100, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000))
    runs = Steps("Runs", 100, (10, 20, 50, 100, 200, 500, 1000), help="Independent repeats of the experiment.")

    def monte_carlo(self) -> rl.MonteCarlo:
        return rl.MonteCarlo(self.visits, alpha_of(self.mc_alpha))

    def method_named(self, name: str, alpha: Any) -> OnlineMethod:
        """With the page's n or λ, if it takes one."""
        return METHODS[name].looking_ahead(self.n, self.lam).with_step_size(alpha)


class WalkSettings(MethodSettings):
    states = Slider("States", 5, 3, 51, 2)
    right = Slider("Chance of stepping right", 0.5, 0.05, 0.95, 0.05)
    noise = Slider("Reward noise", 0.0, 0.0, 1.0, 0.05, help="Its standard deviation, on every step.")
    after = Slider("Episodes learned before", 5, 0, 50, 1)
    steps = Steps("Episode length", 7, (3, 7, 15, 30, 100, 500), help="Of 200 sampled episodes, the nearest.")

    def walk(self, **changes: Any) -> rl.RandomWalk:
        walk = rl.RandomWalk(self.states, p_right=self.right, reward_noise=self.noise, gamma=self.gamma)
        return replace(walk, **changes)

    def scene(self) -> Call[rl.Scene]:
        return Call(
            "scene",
            rl.sampled_scene,
            self.walk(),
            after=self.after,
            steps=self.steps,
            initial=self.initial,
            seed=self.seed,
        )


WORLD = (WalkSettings.gamma, WalkSettings.right, WalkSettings.noise)


def value_span(walk: rl.RandomWalk, initial: float) -> Span:
    """It ignores the methods, so that axes hold still."""
    return walk.value_range(initial)
