from rlcore.ui.controls import Slider
from rlcore.ui.walk_settings import WalkSettings

MIX, TRACES, TWO_VIEWS, TD_ONE = "The λ-return", "Traces", "Forward and backward", "TD(1)"


class Traces(WalkSettings):
    prefix = "traces"

    lam = WalkSettings.lam.but(step=0.05)
    alpha = WalkSettings.alpha.but(default=0.5)
    states = WalkSettings.states.but(high=19)
    steps = WalkSettings.steps.but(options=(3, 7, 15, 30, 60))
    step = Slider[int]("From step", 0, 0, lambda s: len(s.scene().result.episode) - 1, 1)
