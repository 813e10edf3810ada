"""A common bug, kept to be shown: TD(0) that takes a time limit for the end of the episode."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.methods.prediction import OnlineMethod


def cut_as_ending(V: Pointer, episode: Steps, alpha: Lanes, gamma: float) -> None:
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        is_last = t == episode.T - 1
        terminated, truncated = is_last and episode.ended, is_last and not episode.ended
        done = terminated or truncated  # the mistake: a state that was cut off still has a future
        estimate = 0.0 if done else gamma * V[s_next]
        V[s] += alpha * (reward + estimate - V[s])
        episode.note(t, V, reward, estimate, alpha)  # for the replay


@dataclass(frozen=True)
class CutAsEnding(OnlineMethod):
    """TD(0) that uses 0 for the value after a cut. With `right_line` in place of `wrong_line`, it would be TD(0)."""

    alpha: float = 0.1

    wrong_line = "done = terminated or truncated"
    right_line = "done = terminated"

    name = "TD(0) that takes a cut for an ending"
    short_name = "TD(0), cut as ending"
    equation = (
        r"V(S_t) \leftarrow V(S_t) + \alpha\,[\,R_{t+1} + \gamma\,(1 - \text{done})\,V(S_{t+1}) - V(S_t)\,],\qquad "
        r"\text{done} = \text{terminated or truncated}"
    )
    rule = staticmethod(cut_as_ending)
    bootstraps = True
    wait = 1
    habit = "updates as TD(0) does, but takes the state where an episode was cut off to be worth 0"
    colour = "red"

    def __post_init__(self) -> None:
        checks.settle(self, alpha=checks.fraction("alpha", self.alpha))
