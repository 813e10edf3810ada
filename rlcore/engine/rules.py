"""The loop that runs a prediction rule. Experiments, replays and typed episodes all go through it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import fused_kernel, inline
from rlcore.engine.jobs import WORK_BETWEEN_PAUSES
from rlcore.engine.lanes import WIDTH, bounded_root, cell, first, new_lanes, pointer, spread
from rlcore.engine.objects import made
from rlcore.engine.pieces import pieces
from rlcore.engine.series import series
from rlcore.engine.steps import MOST_SERIES, VALUES, Steps
from rlcore.engine.tape import Tape
from rlcore.engine.task import Runnable, Task


class Scores(NamedTuple):
    """How each run did. Errors are the root of `floor` + Σ weight · (value − truth)²."""

    slots: Ints  # (episodes,): where the scores after each episode go in `errors` and `history`, or −1 for none
    truth: Floats  # (n_states,), or empty to score nothing
    weights: Floats  # (n_states,)
    floor: float
    bound: float  # an error past this counts as infinite
    totals: Floats  # a table of lanes with a row for each run: the sum of its errors
    errors: Floats  # (runs, slots), of the first lane, or empty
    history: Floats  # (runs, slots, n_states), of the first lane, if `errors` is kept


NO_SCORES = Scores(
    np.empty(0, int), np.empty(0), np.empty(0), 0.0, 0.0, new_lanes(0), *map(np.empty, [(0, 0), (0,) * 3])
)
NO_LOG = np.empty((0, VALUES))


def new_update_log(steps: int, n_states: int) -> Floats:
    """Room to log the last `steps` updates of the first lane. rlcore.engine.steps says what a row holds."""
    return np.zeros((steps, VALUES + 2 * n_states))


def apply_rule(
    method: Runnable,
    task: Task,
    tape: Tape,
    *,
    alphas: Sequence[float] = (),
    scores: Scores | None = None,
    log: Floats = NO_LOG,
) -> Floats:
    """Learn from the tape and return the last run's values, (n_states,).

    `alphas` gives each lane its own step size, in place of the method's.
    """
    n_states, count = task.n_states, tape.runs * tape.episodes
    if scores is None:
        scores = NO_SCORES._replace(slots=np.arange(1 - tape.episodes, 1))  # only the last is read
    table = new_lanes(n_states + 2)  # the states, the terminal state, and the step sizes
    table[-1, : len(alphas) or 1] = alphas or method.step_size or 0.0
    size = method.memory(task)
    memory = new_lanes(-(-size // WIDTH)).ravel()[:size]  # aligned, so that a rule can keep lanes in it
    arguments = method.arguments(task, memory, tape.longest)
    loop = (_compiled_loop_for if method.is_compiled else _loop_for)(method.rule)
    at_first = method.first_values(task), memory.copy()
    steps = tape.states, tape.rewards, tape.successors, tape.ratios if len(tape.ratios) else np.ones(tape.longest)
    room = np.zeros(n_states, np.int64), np.empty(MOST_SERIES * tape.longest)
    shared = (*steps, tape.bounds, len(tape.ratios) > 0, table, memory, *at_first, task.gamma, *room)

    work = len(tape.states) * method.work_per_step(task)
    # A compiled reading costs at most n_states³, so a small job need not work out what it really costs.
    if work + count * n_states**3 > WORK_BETWEEN_PAUSES or not method.is_compiled:
        work += tape.runs * np.count_nonzero(scores.slots >= 0) * method.work_per_reading(task)
    with np.errstate(over="ignore", invalid="ignore"):  # a run that diverges is a result
        for piece in pieces(count, work):
            loop(*shared, scores, log.ravel(), log.shape, arguments, piece.start, piece.stop)
    return table[:n_states, 0].copy()


@cache
def _compiled_loop_for(rule: Callable[..., object]) -> Callable[..., None]:
    return fused_kernel(_loop_for(inline(rule)))


def _loop_for(rule: Callable[..., object]) -> Callable[..., None]:
    def loop(
        states: Ints,
        rewards: Floats,
        successors: Ints,
        ratios: Floats,
        bounds: Ints,
        off_policy: bool,
        table: Floats,
        memory: Floats,
        first_values: Floats,
        first_memory: Floats,
        gamma: float,
        visited_at: Ints,
        spare: Floats,
        scores: Scores,
        log: Floats,
        log_shape: tuple[int, int],
        arguments: tuple[Any, ...],
        begin: int,
        end: int,
    ) -> None:
        """Learn from episodes `begin` to `end` of the tape, counting on through the runs."""
        V, n_states, episodes = pointer(table, 0), len(first_values), len(scores.slots)
        alpha, totals = V[n_states + 1], pointer(scores.totals, 0)
        truth, weights = pointer(scores.truth, 0), pointer(scores.weights, 0)
        run, number = begin // episodes, begin % episodes
        for serial in range(begin, end):
            if number == 0:
                for s in range(n_states):
                    V[s] = spread(first_values[s])
                for k in range(len(memory)):
                    memory[k] = first_memory[k]

            start, stop, slot = bounds[serial], bounds[serial + 1], scores.slots[number]
            T = stop - start
            episode = Steps(
                T,
                successors[stop - 1] == n_states,
                series(pointer(states, start), T),
                series(pointer(rewards, start), T),
                series(pointer(successors, start), T),
                series(pointer(ratios, start if off_policy else 0), T),
                off_policy,
                slot >= 0,
                serial,
                pointer(visited_at, 0),
                spare,
                cell(0),
                cell(0),
                pointer(log, 0),
                start + log_shape[0] - len(states),
                (log_shape[1] - VALUES) // 2,
            )
            rule(V, made(episode), alpha, gamma, *arguments)
            if episode.live_traces[0]:
                raise ValueError("A rule with traces must end with V.clear_traces(), or its last moves are lost.")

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
            if number == episodes:
                run, number = run + 1, 0

    return loop
