"""The settings of the page on bias and variance."""

import rlcore as rl
from rlcore.charts.bias_variance import simulated_moments
from rlcore.exact.moments import why_not_exact
from rlcore.methods.prediction import OnlineMethod
from rlcore.stats import Moments
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Slider, Steps, Switch, Toggle
from rlcore.ui.views.piles import FallingWalks, falling_walks
from rlcore.ui.walk_settings import WalkSettings

ALL_STATES, FULL = "All", "full"
LOOK_AHEADS: dict[str, dict[str, OnlineMethod]] = {
    "n": {str(n): rl.NStepTD(n) for n in (1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64)} | {FULL: rl.MonteCarlo("every")},
    "λ": {f"{lam:g}": rl.LambdaReturn(lam) for lam in (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 1)},
}
ERROR_PARTS = ("Mean squared error", r"\mathbb{E}[(V - v)^2] = (\mathbb{E}[V] - v)^2 + \operatorname{Var}[V]")


def _with_td(s: "Bias") -> bool:
    return s.tab != "estimates" or s.look == "td"


class Bias(WalkSettings):
    prefix = "bias"

    look = Look(
        "Compare", "td", {"td": "Monte Carlo and TD", "visits": "First and every visit"}, reset_by=[WalkSettings.tab]
    )
    gamma = WalkSettings.gamma.but(enabled=_with_td)
    visit_gamma = WalkSettings.gamma.but(default=0.9, enabled=lambda s: not _with_td(s))
    noise = WalkSettings.noise.but(enabled=_with_td)
    runs = WalkSettings.runs.but(default=2000, options=(100, 200, 500, 1000, 2000, 5000, 10_000))

    # One target, made from guesses that stay as they are.
    source = Steps[str](
        "Walks start in",
        lambda s: s.walk().state_names[s.walk().start],
        lambda s: s.walk().state_names,
        enabled=_with_td,
    )
    learned = Slider("Guesses corrected", 50, 0, 100, 10, "%.0f%%", enabled=_with_td)
    guess = WalkSettings.initial.but(label="Guesses before correction", default=0.0, enabled=_with_td)
    by = Switch("Look ahead by", "n", list(LOOK_AHEADS))
    ahead = Steps[str](
        "How far", lambda s: "4" if s.by == "n" else "0.8", lambda s: list(LOOK_AHEADS[s.by]), reset_by=[by]
    )

    # Learners, whose guesses change.
    state = source.but(label="State whose estimate is reported", default=lambda s: s.walk().state_names[0])
    which = state.but(label="State", options=lambda s: [*s.walk().state_names, ALL_STATES])
    episodes = WalkSettings.episodes.but(label="Episodes of learning", default=10, enabled=_with_td)
    horizon = WalkSettings.episodes.but()
    mc_alpha = WalkSettings.mc_alpha.but(enabled=_with_td)
    td_alpha = WalkSettings.td_alpha.but(enabled=_with_td)
    visits = WalkSettings.visits.but(enabled=_with_td)
    initial = WalkSettings.initial.but(label="Learners' first guess", enabled=_with_td)
    from_truth = Toggle("Learners start at the true values", False, enabled=_with_td)

    def falling_walks(self, *methods: OnlineMethod, name: str = "") -> FallingWalks:
        walk = self.walk()
        state = walk.state_names.index(self.source)
        return falling_walks(walk, methods, state, self.guess, self.learned / 100, self.seed, name)

    def methods(self) -> list[rl.Method]:
        return [self.monte_carlo(), rl.NStepTD(1, self.td_alpha)]

    def first_values(self) -> float | list[float]:
        return self.walk().true_values().tolist() if self.from_truth else self.initial

    def comparison(self, episodes: int) -> Call[rl.Comparison]:
        walk, initial = self.walk(), self.first_values()
        return Call("comparison", rl.compare, walk, self.methods(), self.runs, episodes, initial, seed=self.seed)

    def moments(self, episodes: int) -> list[Call[Moments]]:
        """Of each method's estimates: exact where that is possible, and otherwise from the comparison's runs."""
        walk, methods, initial = self.walk(), self.methods(), self.first_values()
        return [
            Call(name, simulated_moments, self.comparison(episodes).as_argument, index)
            if why_not_exact(walk, method)
            else Call(name, rl.exact_moments, walk, method, episodes, initial)
            for index, (name, method) in enumerate(zip(("monte_carlo", "td"), methods, strict=True))
        ]


WALK = (Bias.states, Bias.gamma, Bias.right, Bias.noise, Bias.runs, Bias.seed)
LEARNERS = (Bias.mc_alpha, Bias.visits, Bias.initial, Bias.from_truth)
