from rlcore.ui.controls import Menu, Switch
from rlcore.ui.walk_settings import LAMBDA_METHODS, WalkSettings

BEST, N_TO_LAMBDA, HEAT, CURVES = "Best step size", "From n to λ", "Heat map", "Learning curves"
_USUAL_METHOD = "Accumulating TD(λ)"
_MEANINGS = {
    _USUAL_METHOD: "the usual TD(λ). Each visit adds 1 to a state's share in later updates.",
    "Replacing TD(λ)": "each visit resets a state's share in later updates to 1.",
    "True online TD(λ)": "TD(λ) that allows for what each update has already changed.",
    "λ-return": "waits for the episode's end, then learns from the blend itself.",
}


class Sweep(WalkSettings):
    prefix = "sweep"

    states = WalkSettings.states.but(default=19)
    episodes = WalkSettings.episodes.but(default=10)
    initial = WalkSettings.initial.but(default=0.0)
    method = Menu("λ method", _USUAL_METHOD, list(LAMBDA_METHODS))
    # Whoever picks a λ method wants to see it.
    by = Switch[str]("Look ahead by", lambda s: "n" if s.method == _USUAL_METHOD else "λ", ("n", "λ"))
    curve_states = states.but()
    curve_episodes = episodes.but(default=50)
    curve_initial = WalkSettings.initial.but()
    curve_runs = WalkSettings.runs.but(default=50)

    def terms(self) -> list[tuple[str, str]]:
        return [(self.method, _MEANINGS[self.method])]
