"""The loop round a prediction rule: the one way in for experiments, replays and typed episodes."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import fused_kernel
from rlcore.engine.jobs import WORK_BETWEEN_PAUSES
from rlcore.engine.lanes import bounded_root, first, new_table, pointer, spread
from rlcore.engine.objects import made
from rlcore.engine.pieces import pieces
from rlcore.engine.steps import VALUES, Steps
from rlcore.engine.tape import Tape
from rlcore.methods.method import Method, Task
from rlcore.methods.rule import Rule, step_size


class Scores(NamedTuple):
    """How each run did. Errors are the root of `floor` + Σ weight · (value − truth)²."""

    slots: Ints  # (episodes,): where the scores after each episode go in `errors` and `history`, or −1 for none
    truth: Floats  # (n_states,), or empty to score nothing
    weights: Floats  # (n_states,)
    floor: float
    bound: float  # an error past this counts as infinite
    totals: Floats  # table, a row a run: the sum of its errors
    errors: Floats  # (runs, slots), of the first lane, or empty
    history: Floats  # (runs, slots, n_states), of the first lane, if `errors` is kept


NO_SCORES = Scores(
    np.empty(0, int), np.empty(0), np.empty(0), 0.0, 0.0, new_table(0), *map(np.empty, [(0, 0), (0,) * 3])
)
NO_LOG = np.empty((0, VALUES))


def new_log(steps: int, n_states: int) -> Floats:
    """Room for the first lane's last updates: see rlcore.engine.steps."""
    return np.zeros((steps, VALUES + 2 * n_states))


def apply_rule(
    method: Method,
    task: Task,
    tape: Tape,
    *,
    alphas: Sequence[float] = (),
    scores: Scores | None = None,
    log: Floats = NO_LOG,
) -> Floats:
    """Learn from the tape and return the last run's values, (n_states,).

    `alphas` replaces the method's step size by one for each lane.
    """
    n_states, count = task.n_states, tape.runs * tape.episodes
    if scores is None:
        scores = NO_SCORES._replace(slots=np.arange(1 - tape.episodes, 1))  # only the last is read
    table = new_table(n_states + 2)  # the states, the terminal state, and the step sizes
    table[-1, : len(alphas) or 1] = alphas or step_size(method) or 0.0
    memory = np.empty(method.memory(task))
    room = np.full(n_states, -1), np.empty(tape.longest), np.ones(tape.longest)
    shared = (tape, table, task.initial, task.gamma, memory, *room, scores, log.ravel(), log.shape)
    arguments, loop = method.arguments(task, memory, tape.longest), _loop_for(method.rule)

    work = len(tape.states) * method.work_per_step
    if work + count * n_states**3 > WORK_BETWEEN_PAUSES:  # or there is no need to work it out
        work += tape.runs * np.count_nonzero(scores.slots >= 0) * method.work_per_reading(task)
    for piece in pieces(count, work):
        loop(*shared, arguments, piece.start, piece.stop)
    return table[:n_states, 0].copy()


@cache
def _loop_for(rule: Rule) -> Callable[..., None]:
    def loop(
        tape: Tape,
        table: Floats,
        initial: Floats,
        gamma: float,
        memory: Floats,
        last_seen: Ints,
        sums: Floats,
        products: Floats,
        scores: Scores,
        log: Floats,
        log_shape: tuple[int, int],
        arguments: tuple[Any, ...],
        begin: int,
        end: int,
    ) -> None:
        """Learn from episodes `begin` to `end` of the tape, counting on through the runs."""
        V, n_states = pointer(table, 0), len(initial)
        alpha, totals = V[n_states + 1], pointer(scores.totals, 0)
        truth, weights = pointer(scores.truth, 0), pointer(scores.weights, 0)
        run, number = begin // tape.episodes, begin % tape.episodes
        for serial in range(begin, end):
            if number == 0:
                for s in range(n_states):
                    V[s] = spread(initial[s])
                for k in range(len(memory)):
                    memory[k] = 0.0

            start, stop, slot = tape.bounds[serial], tape.bounds[serial + 1], scores.slots[number]
            episode = Steps(
                stop - start,
                tape.successors[stop - 1] == n_states,
                pointer(tape.states, start),
                pointer(tape.rewards, start),
                pointer(tape.successors, start),
                pointer(tape.ratios, start),
                len(tape.ratios) > 0,
                slot >= 0,
                serial,
                pointer(last_seen, 0),
                pointer(sums, 0),
                pointer(products, 0),
                pointer(log, 0),
                start + log_shape[0] - len(tape.states),
                (log_shape[1] - VALUES) // 2,
            )
            rule(V, made(episode), alpha, gamma, *arguments)

            if slot >= 0 and len(scores.truth):
                squares = spread(scores.floor)
                for s in range(n_states):
                    gap = V[s] - truth[s]
                    squares += weights[s] * gap * gap
                error = bounded_root(squares, scores.bound)
                totals[run] += error
                if len(scores.errors):
                    scores.errors[run, slot] = first(error)
                    for s in range(n_states):
                        scores.history[run, slot, s] = first(V[s])
            number += 1
            if number == tape.episodes:
                run, number = run + 1, 0

    return fused_kernel(loop)
