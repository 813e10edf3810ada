"""One colour for each method. The names stand for the colours in .streamlit/config.toml."""

import numpy as np

import rlcore as rl

NEUTRAL, ACCENT, MONTE_CARLO, TD, DANGER = "gray", "primary", "orange", "blue", "red"

_BY_KIND = {
    rl.MonteCarlo: MONTE_CARLO,
    rl.BatchMonteCarlo: MONTE_CARLO,
    rl.MonteCarloControl: MONTE_CARLO,
    rl.BatchTD: TD,
    rl.Sarsa: TD,
    rl.NStepTD: "green",
    rl.NStepSarsa: "green",
    rl.TDLambda: "violet",
    rl.SarsaLambda: "violet",
    rl.LambdaReturn: "yellow",
    rl.ExpectedSarsa: "yellow",
    rl.QLearning: "red",
    rl.QLambda: ACCENT,
}
# From TD's blue to Monte Carlo's orange, at a lightness that shows in both themes.
_RAMP = ("#2180d0", "#4a7ad8", "#6c72d9", "#8a69d2", "#a560c4", "#bb57b0", "#cb5196", "#d55179", "#d95a55", "#d6681c")
HUES = (NEUTRAL, *dict.fromkeys(_BY_KIND.values()), *_RAMP)


def hue_of(method: rl.Method | rl.Agent) -> str:
    return TD if isinstance(method, rl.NStepTD) and method.n == 1 else _BY_KIND[type(method)]


def ramp(count: int) -> list[str]:
    """Colours for increasing look-ahead."""
    return [_RAMP[index] for index in np.rint(np.linspace(0, len(_RAMP) - 1, count)).astype(int)]


def named(method: rl.Method | rl.Agent) -> str:
    """The method's name in its colour, as Markdown."""
    return f":{hue_of(method)}[**{method.name}**]"
