"""The settings of the page on n-step TD and λ."""

from rlcore.ui.controls import Look, Menu, Switch
from rlcore.ui.settings import Settings
from rlcore.ui.walk_settings import LAMBDA_METHODS, WalkSettings

_USUAL_METHOD = "Accumulating TD(λ)"


class Sweep(WalkSettings):
    prefix = "sweep"

    look = Look("Show", "learners", {"learners": "The learners", "steps": "Every step size"}, reset_by=[Settings.tab])
    states = WalkSettings.states.but(default=19)
    episodes = WalkSettings.episodes.but(default=10)
    initial = WalkSettings.initial.but(default=0.0)
    method = Menu(
        "λ method",
        _USUAL_METHOD,
        list(LAMBDA_METHODS),
        help="The λ-return waits for the episode's end. The others learn as they go, by three kinds of trace.",
    )
    # Whoever picks a λ method wants to see it.
    by = Switch[str]("Look ahead by", lambda s: "n" if s.method == _USUAL_METHOD else "λ", ("n", "λ"))
    curve_states = states.but()
    curve_episodes = episodes.but(default=50)
    curve_initial = WalkSettings.initial.but()
    curve_runs = WalkSettings.runs.but(default=50)
