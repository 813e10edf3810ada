"""The settings of the page on traces."""

from rlcore.ui.controls import Look, Slider
from rlcore.ui.settings import Settings
from rlcore.ui.walk_settings import WORLD, WalkSettings


def _is_td_one(s: "Traces") -> bool:
    return s.tab == "views" and s.look == "whole"


class Traces(WalkSettings):
    prefix = "traces"

    look = Look(
        "Estimates during the episode",
        "frozen",
        {"frozen": "Frozen", "whole": "Updated, at λ = 1"},
        reset_by=[Settings.tab],
    )
    lam = WalkSettings.lam.but(step=0.05, enabled=lambda s: not _is_td_one(s))
    alpha = WalkSettings.alpha.but(default=0.5, enabled=_is_td_one)
    states = WalkSettings.states.but(high=19)
    steps = WalkSettings.steps.but(options=(3, 7, 15, 30, 60))
    step = Slider[int](
        "From step", 0, 0, lambda s: len(s.scene().result.episode) - 1, 1, enabled=lambda s: not _is_td_one(s)
    )


SETUP = (Traces.after, Traces.states, *WORLD, Traces.initial, Traces.seed)
