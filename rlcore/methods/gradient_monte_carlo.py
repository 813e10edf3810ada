"""Linear gradient Monte Carlo: Sutton & Barto, section 9.3."""

from dataclasses import dataclass

from rlcore.engine.features import Weights
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.methods.linear import LinearMethod
from rlcore.methods.method import WHOLE_EPISODE


def gradient_monte_carlo(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, w: Weights) -> None:
    G = episode.returns(gamma)
    rho = episode.ratio_products(episode.T)  # 1, unless the episode is another policy's
    step_size = alpha if episode.ended else 0.0  # an episode that was cut off has no returns
    for t in range(episode.T):
        s, target = episode.states[t], rho[t] * G[t]
        w.move(s, step_size * (target - w.value(s)))  # w ← w + α[ρG − x(s)·w] x(s)
        w.note(episode, t, V, target, 0.0, step_size)  # for the replay
    if episode.is_read:
        w.write_values(V)


@dataclass(frozen=True)
class GradientMonteCarlo(LinearMethod):
    """Every-visit Monte Carlo for values x·w, where x is a state's row of `features`.

    From another policy's episodes, its target is the return times the ratios from that step to the end.
    """

    name = "Gradient Monte Carlo"
    equation = r"w \leftarrow w + \alpha\,[\,\rho_{t:T-1}\,G_t - x(S_t) \cdot w\,]\,x(S_t)"
    rule = staticmethod(gradient_monte_carlo)
    bootstraps = False
    wait = WHOLE_EPISODE
    habit = "waits for the end, then moves the weights towards the return that followed each visit"
    colour = "orange"
