from rlcore.ui.controls import Menu, Several
from rlcore.ui.walk_settings import ALPHAS, LAMBDA_METHODS, MC_ALPHAS, TD_METHODS, WalkSettings

STEP_SIZES, BATCH = "Step sizes", "Batch"


class Race(WalkSettings):
    prefix = "walk"

    td = Menu("TD method", "TD(0)", TD_METHODS)
    n = WalkSettings.n.but(enabled=lambda s: s.td == "n-step TD")
    lam = WalkSettings.lam.but(enabled=lambda s: s.td in LAMBDA_METHODS)
    mc_alphas = Several[float | str]("Monte Carlo step sizes", [0.01, 0.02, 0.03, 0.04], MC_ALPHAS, most=5)
    td_alphas = Several("TD step sizes", [0.05, 0.1, 0.15], ALPHAS, most=5)
    batch_visits = WalkSettings.visits.but(default="every")
