"""The settings of the random walk's page."""

from rlcore.ui.controls import Menu, Several, Steps, Toggle
from rlcore.ui.walk_settings import ALPHAS, LAMBDA_METHODS, MC_ALPHAS, TD_METHODS, WORLD, WalkSettings

# Each power, and how a step size that shrinks by it is written.
POWERS = {0.0: "", 0.5: "/√N", 0.7: "/N⁰·⁷", 1.0: "/N"}


def _many(s: "Walk") -> bool:
    return s.many


def _two(s: "Walk") -> bool:
    return not s.many


class Walk(WalkSettings):
    prefix = "walk"

    many = Toggle("Compare several step sizes", False)
    td = Menu("TD method", "TD(0)", TD_METHODS, enabled=lambda s: s.many or s.tab != "steps")
    n = WalkSettings.n.but(enabled=lambda s: s.td == "n-step TD")
    lam = WalkSettings.lam.but(enabled=lambda s: s.td in LAMBDA_METHODS)
    batch_visits = WalkSettings.visits.but(default="every")

    small = Steps("Small step", 0.02, [alpha for alpha in ALPHAS if alpha <= 0.1], enabled=_two)
    large = Steps("Large step", 0.3, [alpha for alpha in ALPHAS if alpha > 0.1], enabled=_two)
    power = Steps(
        "How fast the large step shrinks",
        0.0,
        list(POWERS),
        help="At a state's Nth update, the step is divided by N to this power.",
        enabled=_two,
    )
    mc_alphas = Several[float | str]("Monte Carlo's step sizes", [0.01, 0.02, 0.03, 0.04], MC_ALPHAS, 5, enabled=_many)
    td_alphas = Several("TD's step sizes", [0.05, 0.1, 0.15], ALPHAS, 5, enabled=_many)


METHODS = (Walk.visits, Walk.td, Walk.n, Walk.lam)
SETUP = (*WORLD, Walk.initial, Walk.runs, Walk.seed)
