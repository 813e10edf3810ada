"""One update's target, as a random quantity, with the values that it bootstraps from held still."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.engine.rules import NO_LOG, apply_rule
from rlcore.engine.tape import LOG_COLUMNS, Tape
from rlcore.experiments.sampling import Experiment
from rlcore.methods.prediction import LambdaReturn, MonteCarlo, NStepTD
from rlcore.stats import Moments
from rlcore.worlds.walk import RandomWalk

TargetMethod = MonteCarlo | NStepTD | LambdaReturn


def target_moments(walk: RandomWalk, method: TargetMethod, values: ArrayLike) -> Moments:
    """The exact mean and variance of the method's target from each state, each (n_states,)."""
    checks.instance("method", method, TargetMethod, "MonteCarlo, NStepTD or LambdaReturn")
    values, gamma = checks.per_state("values", values, walk.n_states), walk.gamma
    successors, rewards, probabilities = walk.moves()

    def one_step(after: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of R + γ after(S′)."""
        outcomes = rewards + gamma * np.append(after, 0.0)[successors]
        mean = (probabilities * outcomes).sum(axis=1)
        return mean, (probabilities * (outcomes - mean[:, None]) ** 2).sum(axis=1) + walk.reward_noise**2

    variance: Floats
    if isinstance(method, NStepTD):
        require_size(work=method.n * (5000 + walk.n_states**2), reduce="n")
        mean, variance, onward = values, np.zeros(walk.n_states), gamma**2 * walk.transition_matrix()
        for _ in range(method.n):
            mean, fresh = one_step(mean)
            variance = fresh + onward @ variance
    else:
        lam = method.lam if isinstance(method, LambdaReturn) else 1.0
        mean = walk.accumulate(one_step((1 - lam) * values)[0], gamma * lam)
        variance = walk.accumulate(one_step((1 - lam) * values + lam * mean)[1], (gamma * lam) ** 2)
    return Moments(mean, np.maximum(variance, 0), walk.true_values())


@dataclass(frozen=True, eq=False)
class Targets:
    methods: list[TargetMethod]
    moments: Moments  # exact, each (methods,)

    def to_frame(self) -> pd.DataFrame:
        moments = self.moments
        columns = {"mean": moments.mean, "bias": moments.bias, "variance": moments.variance, "mse": moments.mse}
        return pd.DataFrame({"method": list(map(repr, self.methods)), **columns})


def targets(walk: RandomWalk, methods: Iterable[TargetMethod], state: int, values: ArrayLike) -> Targets:
    """`target_moments` of several methods, from one state."""
    methods, state = checks.some("methods", methods), checks.whole("state", state, 0, walk.n_states - 1)
    each = [target_moments(walk, method, values) for method in methods]
    mean, variance = np.array([(moments.mean[state], moments.variance[state]) for moments in each]).T
    return Targets(methods, Moments(mean, variance, np.full(len(methods), walk.true_values()[state])))


def sample_targets(
    walk: RandomWalk, method: TargetMethod, state: int, values: ArrayLike, runs: int = 1000, seed: int = 0
) -> Floats:
    """(runs,): the target of the first update of episodes that start in `state`."""
    checks.instance("method", method, TargetMethod, "MonteCarlo, NStepTD or LambdaReturn")
    experiment, frozen = Experiment(walk, runs, 1, values, seed, start=state), replace(method, alpha=0.0)
    if walk.continuing:
        raise ValueError("sampled targets need a walk that ends, not a continuing one")
    experiment.require_size([method], kept=runs)
    parts = [LOG_COLUMNS.index("sampled"), LOG_COLUMNS.index("bootstrapped")]

    def sample_block(block: range, tape: Tape) -> Floats:
        log = NO_LOG._replace(updates=np.empty((len(tape.states), len(LOG_COLUMNS))))
        apply_rule(frozen, tape, experiment.initial, walk.gamma, log=log)
        return log.updates[tape.bounds[:-1]][:, parts].sum(axis=1)

    return np.concatenate(list(experiment.over_runs(sample_block, [method])))


def partly_learned(walk: RandomWalk, initial: float, share: float) -> Floats:
    """(n_states,): values that have come `share` of the way from an initial guess to the truth."""
    share = checks.fraction("share", share)
    return (1 - share) * checks.number("initial", initial) + share * walk.true_values()
