"""What λ does within one episode. Targets are read from a rule run with a step size of 0, which changes no value."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.experiments.scenes import Scene
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.prediction import OnlineMethod
from rlcore.methods.td_lambda import TDLambda

# This method learns from the earlier episodes, so that the values differ from state to state.
WARM_UP = LambdaReturn(lam=0.5, alpha=0.3)


@dataclass(frozen=True, eq=False)
class LambdaMix:
    """The returns that one step's λ-return mixes. Index k is for n = k + 1, and the last is the whole return."""

    state: str
    value: float
    returns: Floats
    weights: Floats  # (1 − λ)λᵏ, except that the last takes all the weight that is left
    td_errors: Floats
    credits: Floats  # (γλ)ᵏ
    lambda_return: float

    @property
    def advantage(self) -> float:
        """The generalised advantage estimate, Σ (γλ)ᵏ δₜ₊ₖ."""
        return float(self.credits @ self.td_errors)

    def to_frame(self) -> pd.DataFrame:
        columns = {"n_step_return": self.returns, "weight": self.weights, "td_error": self.td_errors}
        results = {"lambda_return": self.lambda_return, "advantage": self.advantage}
        return pd.DataFrame({"n": np.arange(len(self.returns)) + 1, **columns, **results})


def lambda_mix(scene: Scene, step: int = 0, lam: float = 0.8) -> LambdaMix:
    episode, gamma = scene.episode, scene.gamma
    step, values = checks.whole("step", step, 0, len(episode) - 1), scene.values_before(WARM_UP)
    target = scene.record(LambdaReturn(lam, alpha=0), values).updates["target"].iloc[step]
    td_errors = scene.record(LambdaReturn(0, alpha=0), values).updates["error"].to_numpy()[step:]
    k, state = np.arange(len(td_errors)), episode.states[step]
    weights = float(lam) ** k
    weights[:-1] *= 1 - lam
    returns = values[state] + np.cumsum(gamma**k * td_errors)  # the values in between cancel
    return LambdaMix(scene.state_names[state], values[state], returns, weights, td_errors, (gamma * lam) ** k, target)


def forward_backward(scene: Scene, lam: float = 0.8, alpha: float = 0.1) -> pd.DataFrame:
    """A row for each state: its total change over the episode.

    `forward` and `backward` (accumulating traces) hold the values frozen. `online` is accumulating
    TD(λ) as it really runs, and `monte_carlo` is every-visit Monte Carlo at the same step size.
    """
    values = scene.values_before(WARM_UP)

    def change(method: OnlineMethod) -> Floats:
        return scene.record(method, values).values[-1] - values

    online, monte_carlo = change(TDLambda(lam, alpha)), change(MonteCarlo("every", alpha))
    ahead, behind = scene.record(LambdaReturn(lam, alpha=0), values), scene.record(TDLambda(lam, alpha=0), values)
    columns = {
        "forward": alpha * np.bincount(scene.episode.states, ahead.updates["error"], len(values)),
        "backward": alpha * behind.updates["error"].to_numpy() @ behind.traces,
    }
    return pd.DataFrame({"state": scene.state_names, **columns, "online": online, "monte_carlo": monte_carlo})
