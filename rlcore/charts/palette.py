"""One colour for each method."""

import rlcore as rl
from rlcore.methods.uncorrected import Uncorrected
from rlcore.words import curve_name

# The light theme's colours, as in .streamlit/config.toml. A page draws each in its current theme, by name.
THEME_NAMES = {
    (NEUTRAL := "#454b57"): "gray",
    (ACCENT := "#0b7285"): "primary",
    (ORANGE := "#c75300"): "orange",
    (BLUE := "#0a6bbd"): "blue",
    (GREEN := "#00805c"): "green",
    (VIOLET := "#7248c9"): "violet",
    (PINK := "#c2337f"): "red",
    (YELLOW := "#8a6d00"): "yellow",
}
MONTE_CARLO, TD = ORANGE, BLUE
# These are at a lightness that shows in both themes.
SLATE, FAINT = "#6276a0", "#8a919e"

_BY_KIND: dict[type, str] = {
    rl.MonteCarlo: MONTE_CARLO,
    rl.BatchMonteCarlo: MONTE_CARLO,
    rl.MonteCarloControl: MONTE_CARLO,
    rl.ImportanceSampling: MONTE_CARLO,
    Uncorrected: NEUTRAL,
    rl.BatchTD: TD,
    rl.Sarsa: TD,
    rl.NStepTD: GREEN,
    rl.NStepSarsa: GREEN,
    rl.TDLambda: VIOLET,
    rl.SarsaLambda: VIOLET,
    rl.LambdaReturn: YELLOW,
    rl.ExpectedSarsa: YELLOW,
    rl.QLearning: PINK,
    rl.QLambda: ACCENT,
    rl.DoubleQLearning: SLATE,
}


def hue_of(method: rl.Method | rl.Agent) -> str:
    match method:
        case rl.NStepTD(n=1):
            return TD
        case rl.ImportanceSampling(weighted=True):
            return GREEN
    return _BY_KIND.get(type(method), NEUTRAL)


def hues_of(*methods: rl.Method | rl.Agent) -> dict[str, str]:
    return {curve_name(method): hue_of(method) for method in methods}
