"""Linear semi-gradient TD(0): Sutton & Barto, section 9.3, and section 11.1 for another policy's episodes."""

from dataclasses import dataclass

from rlcore.engine.features import Weights
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.methods.linear import LinearMethod


def semi_gradient_td(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, w: Weights) -> None:
    rho = episode.ratios  # 1, unless the episode is another policy's
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        estimate = gamma * w.value(s_next)
        delta = reward + estimate - w.value(s)
        w.move(s, alpha * rho[t] * delta)  # w ← w + αρδ x(s)
        w.note(episode, t, V, reward, estimate, alpha * rho[t])  # for the replay
    if episode.is_read:
        w.write_values(V)


@dataclass(frozen=True)
class SemiGradientTD(LinearMethod):
    """TD(0) for values x·w, where x is a state's row of `features`. From another policy's episodes, it can diverge."""

    name = "Semi-gradient TD(0)"
    equation = r"w \leftarrow w + \alpha\,\rho_t\,[\,R_{t+1} + \gamma\,x(S_{t+1}) \cdot w - x(S_t) \cdot w\,]\,x(S_t)"
    rule = staticmethod(semi_gradient_td)
    bootstraps = True
    wait = 1
    habit = "moves the weights at each step, towards the reward plus the next state's estimate"
    colour = "blue"
