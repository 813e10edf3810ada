"""From a method to its kernel: the one way in for experiments, replays and typed episodes."""

import math
from collections.abc import Sequence

import numpy as np

from rlcore.arrays import Floats
from rlcore.engine.batch_td import batch_td
from rlcore.engine.chain import new_chain
from rlcore.engine.fading import block_decays
from rlcore.engine.jobs import require_size
from rlcore.engine.lambda_return import Weights, lambda_return
from rlcore.engine.lanes import new_table
from rlcore.engine.monte_carlo import monte_carlo
from rlcore.engine.n_step import n_step
from rlcore.engine.tape import LOG_COLUMNS, Log, Scores, Tape
from rlcore.engine.td_lambda import td_lambda
from rlcore.methods.prediction import (
    BatchMonteCarlo,
    BatchTD,
    LambdaReturn,
    Method,
    MonteCarlo,
    NStepTD,
    TDLambda,
    step_size,
)

NO_SCORES = Scores(np.empty(0), 0.0, new_table(0), np.empty((0, 0)), np.empty((0, 0, 0)))
NO_LOG = Log(np.empty((0, len(LOG_COLUMNS))), np.empty((0, 0)), np.empty((0, 0)))


def work_per_step(method: Method, gamma: float, n_states: int) -> float:
    """A step's cost beside one of TD(0): the λ methods also pass over the states once a block."""
    if isinstance(method, TDLambda | LambdaReturn):
        return 1.5 + n_states / (4 * (len(block_decays(gamma * method.lam)) - 1))
    return 1.0


def apply_rule(
    method: Method,
    tape: Tape,
    initial: Floats,
    gamma: float,
    *,
    alphas: Sequence[float] = (),
    scores: Scores = NO_SCORES,
    log: Log = NO_LOG,
    restart: int | None = None,
) -> Floats:
    """Learn from the tape and return the last run's values, (n_states,).

    `alphas` replaces the method's step size by one for each lane. `restart` says that the tape is of
    a walk, whose only long jump leads to that state.
    """
    n_states, steps = len(initial), len(tape.states)
    values, lanes = new_table(n_states + 1), new_table(1)
    lanes[0, : len(alphas) or 1] = alphas or step_size(method) or 0.0
    shared = (tape, values, initial, lanes, gamma, scores, log)
    match method:
        case MonteCarlo() | BatchMonteCarlo():
            counts, last_seen = np.empty((2, n_states), np.int64)
            average = step_size(method) is None
            monte_carlo(*shared, method.visits == "first", average, np.empty(steps), counts, last_seen)
        case NStepTD():
            n = min(method.n, _longest_episode(tape))
            n_step(*shared, n, gamma ** np.arange(n + 1.0), np.empty(steps))
        case TDLambda():
            live, is_live = np.empty(n_states + 1, np.uint32), np.zeros(n_states, bool)
            if method.trace == "true-online":
                displacements, traces = lanes, new_table(n_states + 1)
            else:
                displacements, traces = np.array([float(method.trace == "replacing")]), np.zeros(n_states + 1)
            td_lambda(*shared, displacements, block_decays(gamma * method.lam), traces, live, is_live)
        case LambdaReturn():
            lambda_return(*shared, method.lam, _new_weights(tape, n_states, gamma * method.lam), np.empty(steps))
        case BatchTD():
            reach = _longest_jump(tape, n_states) if restart is None else 1
            require_size(work=n_states * reach**2 / 4, numbers=4 * n_states * reach, reduce="number of states")
            chains = new_chain(n_states, reach), new_chain(n_states, reach)
            if not batch_td(tape, values, initial, gamma, scores, restart or 0, *chains):
                raise ValueError(
                    "Batch TD has no unique solution: the episodes are cut off, and from some states none "
                    "of their transitions leads to an end. Add an episode that ends, or set gamma below 1."
                )
    return values[:n_states, 0].copy()


def _longest_episode(tape: Tape) -> int:
    return int((tape.bounds[1:] - tape.bounds[:-1]).max())


def _longest_jump(tape: Tape, terminal: int) -> int:
    jumps = np.abs(tape.successors.astype(np.int64) - tape.states)
    return int(jumps.max(where=tape.successors != terminal, initial=0))


def _new_weights(tape: Tape, n_states: int, decay: float) -> Weights:
    decays = block_decays(decay)
    blocks = math.ceil(_longest_episode(tape) / (len(decays) - 1))
    # Most episodes fit in one group. A long one needs memory only for the square root of its length.
    per_group = max(math.isqrt(blocks), min(blocks, 2**16 // n_states))
    groups = math.ceil(blocks / per_group)
    require_size(numbers=(per_group + groups) * n_states, reduce="number of states")
    by_block, by_group = np.empty((per_group + 1, n_states + 1)), np.empty((groups, n_states + 1))
    return Weights(decays, by_block, by_group, np.empty(len(tape.states)))
