"""`python -m rlcore.warm_up [KERNEL ...]` compiles every kernel into numba's cache on disk, the named ones first."""

import gc
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial

import rlcore as rl


def _learn(method: rl.Method) -> None:
    rl.learn(method, [rl.Episode([0], [0.0])], n_states=1)


def _control(agent: rl.Agent) -> None:
    rl.control(rl.Grid.cliff(), agent, runs=1, episodes=1)


# For each kernel, a small job that needs no other.
JOBS: dict[str, Callable[[], object]] = {
    "sample_walk": lambda: rl.sample_episodes(rl.RandomWalk(), 1),
    "monte_carlo": partial(_learn, rl.MonteCarlo()),
    "n_step": partial(_learn, rl.NStepTD()),
    "td_lambda": partial(_learn, rl.TDLambda()),
    "train_one_step": partial(_control, rl.Sarsa()),
    "evaluate": lambda: rl.Grid.cliff().best_return(),
    "true_online": partial(_learn, rl.TDLambda(trace="true-online")),
    "batch_td": partial(_learn, rl.BatchTD()),
    "lambda_return": partial(_learn, rl.LambdaReturn()),
    "train_multi_step": partial(_control, rl.NStepSarsa()),
    "train_with_traces": partial(_control, rl.SarsaLambda()),
}


def collect_seldom() -> None:
    """At Python's default of 700 objects, collections take a tenth of the time that compiling does."""
    gc.set_threshold(50_000)


def warm_up(names: Iterable[str] = JOBS) -> None:
    for name in names:
        JOBS[name]()


if __name__ == "__main__":
    collect_seldom()
    warm_up(sys.argv[1:])
    if hasattr(os, "nice"):  # nobody is waiting for the rest
        os.nice(19)
    warm_up()
