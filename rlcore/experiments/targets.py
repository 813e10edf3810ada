"""How much one update's target varies, and how far off it is on average, while the values stay as they are."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.engine.rules import apply_rule, new_update_log
from rlcore.engine.steps import BOOTSTRAPPED, SAMPLED
from rlcore.engine.tape import Tape
from rlcore.experiments.sampling import Experiment
from rlcore.methods.method import WHOLE_EPISODE, Target, checked_method
from rlcore.methods.prediction import OnlineMethod
from rlcore.stats import Moments
from rlcore.worlds.chain import Chain
from rlcore.worlds.models import ChainLike, as_chain


def target_moments(walk: ChainLike, method: OnlineMethod, values: ArrayLike) -> Moments:
    """The exact mean and variance of the method's target from each state, each (n_states,)."""
    chain, (n, lam) = _checked(walk, method)
    values, gamma, world = checks.per_state("values", values, chain.n_states), chain.gamma, chain.dynamics
    sources, noise = chain.sources, chain.noise_variance()

    def on_arrival(amounts: Floats) -> Floats:
        return np.append(amounts, 0.0)[world.successors]

    def one_step(after: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of R + γ after(S′)."""
        outcomes = world.rewards + gamma * on_arrival(after)
        mean = chain.mean(outcomes)
        return mean, chain.mean((outcomes - mean[sources]) ** 2) + noise

    variance: Floats
    if n < WHOLE_EPISODE:
        require_size(work=n * (5000 + 5 * len(sources)), reduce="n")
        mean, variance = values, np.zeros(chain.n_states)
        for _ in range(n):
            mean, fresh = one_step((1 - lam) * values + lam * mean)
            variance = fresh + (gamma * lam) ** 2 * chain.mean(on_arrival(variance))
    else:
        mean = chain.accumulate(one_step((1 - lam) * values)[0], gamma * lam)
        variance = chain.accumulate(one_step((1 - lam) * values + lam * mean)[1], (gamma * lam) ** 2)
    return Moments(mean, np.maximum(variance, 0), chain.true_values())


def _checked(walk: ChainLike, method: OnlineMethod) -> tuple[Chain, Target]:
    if (target := checked_method(method).target) is None:
        raise ValueError(f"method must be MonteCarlo, NStepTD or LambdaReturn, or have a target, not {method.name}")
    if (chain := as_chain(walk)).ratios is not None:
        raise ValueError("targets need a policy's own episodes. For another policy's, see return_variance")
    return chain, target


@dataclass(frozen=True, eq=False)
class Targets:
    methods: list[OnlineMethod]
    moments: Moments  # exact, each (methods,)

    def to_frame(self) -> pd.DataFrame:
        moments = self.moments
        columns = {"mean": moments.mean, "bias": moments.bias, "variance": moments.variance, "mse": moments.mse}
        return pd.DataFrame({"method": list(map(repr, self.methods)), **columns})


def targets(walk: ChainLike, methods: Iterable[OnlineMethod], state: int, values: ArrayLike) -> Targets:
    """`target_moments` of several methods, from one state."""
    methods, state = checks.some("methods", methods), checks.whole("state", state, 0, as_chain(walk).n_states - 1)
    each = [target_moments(walk, method, values) for method in methods]
    mean, variance = np.array([(moments.mean[state], moments.variance[state]) for moments in each]).T
    return Targets(methods, Moments(mean, variance, np.full(len(methods), each[0].truth[state])))


def sample_targets(
    walk: ChainLike, method: OnlineMethod, state: int, values: ArrayLike, runs: int = 1000, seed: int = 0
) -> Floats:
    """(runs,): the target of the first update of episodes that start in `state`."""
    chain, frozen = _checked(walk, method)[0], method.with_step_size(0.0)
    chain = chain.starting_in(checks.whole("state", state, 0, chain.n_states - 1))
    if chain.labels is not None:  # frozen values are given for each state
        chain = chain.seen_as(np.arange(chain.n_states))
    experiment = Experiment(chain, runs, 1, values, seed)
    if chain.continuing:
        raise ValueError("sampled targets need a walk that ends, not a continuing one")
    experiment.check([method], kept=runs)

    def sample_block(block: range, tape: Tape) -> Floats:
        log = new_update_log(len(tape.states), 0)
        apply_rule(frozen, experiment.task, tape, log=log)
        return log[tape.bounds[:-1], SAMPLED] + log[tape.bounds[:-1], BOOTSTRAPPED]

    return np.concatenate(list(experiment.over_runs(sample_block, [method])))


def partly_learned(walk: ChainLike, initial: float, share: float) -> Floats:
    """(n_states,): values that have come `share` of the way from an initial guess to the truth."""
    chain, share = as_chain(walk), checks.fraction("share", share)
    return (1 - share) * chain.first_values(checks.number("initial", initial)) + share * chain.true_values()
