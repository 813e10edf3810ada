import rlcore as rl
from rlcore.exact.moments import ExactMoments, why_not_exact
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Slider, Steps, Switch, Toggle
from rlcore.ui.walk_settings import WalkSettings

ESTIMATES, BY_EPISODE, TARGETS, VISITS = "estimates", "dip", "targets", "visits"
ALL_STATES, FULL = "All", "full"
LOOK_AHEADS: dict[str, dict[str, OnlineMethod]] = {
    "n": {str(n): rl.NStepTD(n) for n in (1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64)} | {FULL: rl.MonteCarlo("every")},
    "λ": {f"{lam:g}": rl.LambdaReturn(lam) for lam in (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 1)},
}
ERROR_PARTS = ("Mean squared error", r"\mathbb{E}[(V - v)^2] = (\mathbb{E}[V] - v)^2 + \operatorname{Var}[V]")


class Bias(WalkSettings):
    prefix = "bias"

    look = Look(
        "Compare", "td", {"td": "Monte Carlo and TD", "visits": "First and every visit"}, reset_by=[WalkSettings.tab]
    )
    episodes = WalkSettings.episodes.but(default=10)
    horizon = WalkSettings.episodes.but()
    runs = WalkSettings.runs.but(default=2000, options=(100, 200, 500, 1000, 2000, 5000, 10_000))
    from_truth = Toggle("Start at the true values", False)
    state = Steps[str]("State", lambda s: s.walk().state_names[0], lambda s: s.walk().state_names)
    which = state.but(options=lambda s: [*s.walk().state_names, ALL_STATES])
    source = state.but(default=lambda s: s.walk().state_names[s.walk().start])
    by = Switch("Look ahead by", "n", list(LOOK_AHEADS))
    ahead = Steps[str](
        "How far", lambda s: "4" if s.by == "n" else "0.8", lambda s: list(LOOK_AHEADS[s.by]), reset_by=[by]
    )
    learned = Slider("Guesses corrected", 50, 0, 100, 10, "%.0f%%")
    guess = WalkSettings.initial.but(label="Guessed value", default=0.0)
    visit_gamma = WalkSettings.gamma.but(default=0.9)

    def methods(self) -> tuple[rl.MonteCarlo, rl.NStepTD]:
        return self.monte_carlo(), rl.NStepTD(1, self.td_alpha)

    def first_values(self) -> float | list[float]:
        return self.walk().true_values().tolist() if self.from_truth else self.initial

    def comparison(self, episodes: int) -> Call[rl.Comparison]:
        methods, initial = list(self.methods()), self.first_values()
        return Call("comparison", rl.compare, self.walk(), methods, self.runs, episodes, initial, seed=self.seed)

    def exact(self, episodes: int) -> list[Call[ExactMoments] | None]:
        """Each method's moments, where they are known."""
        walk, initial = self.walk(), self.first_values()
        return [
            None if why_not_exact(walk, method) else Call(name, rl.exact_moments, walk, method, episodes, initial)
            for name, method in zip(("exact_monte_carlo", "exact_td"), self.methods(), strict=True)
        ]
