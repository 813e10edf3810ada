"""One episode of each family of agents. Each returns the total reward, the steps taken and the last cell."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.acting import Model, Table, choose, move_towards, rank, step
from rlcore.engine.compiler import inline
from rlcore.engine.fading import PairTraces, end_block, has_traces, pay

SARSA, Q_LEARNING, EXPECTED_SARSA, N_STEP_SARSA, MONTE_CARLO, SARSA_LAMBDA, Q_LAMBDA = range(7)
Result = tuple[float, int, int]


class Rule(NamedTuple):
    kind: int
    alpha: float
    gamma: float
    initial: float
    max_steps: int
    n: int = 1
    lam: float = 0.0
    first_visit: bool = True
    average: bool = False


class Memory(NamedTuple):
    table: Table
    moves: Ints  # (pairs,): how often each move has been made
    path: Ints  # (max_steps + 1,) uint32: the episode's pairs
    rewards: Floats  # (max_steps + 1,)
    counts: Ints  # (pairs,)
    last_seen: Ints  # (pairs,): the episode, for Monte Carlo, or the step, for traces
    traces: PairTraces


class Start(NamedTuple):
    episode: int
    pair: int
    epsilon: float
    explore_below: int
    stream: np.uint64


@inline
def one_step(model: Model, rule: Rule, memory: Memory, start: Start) -> Result:
    table, moves, alpha, gamma = memory.table, memory.moves, rule.alpha, rule.gamma
    _, pair, epsilon, explore_below, stream = start
    q, cell, total, steps = table.q, pair >> 2, 0.0, 0
    while cell != len(moves) // 4 and steps < rule.max_steps:
        cell, reward, stream, bits = step(model, moves, pair, stream)
        next_pair = choose(table, cell, explore_below, bits)
        ahead = q[next_pair] if rule.kind == SARSA else table.best[cell]
        if rule.kind == EXPECTED_SARSA:
            ahead += epsilon * ((q[4 * cell] + q[4 * cell + 1] + q[4 * cell + 2] + q[4 * cell + 3]) / 4 - ahead)
        move_towards(table, pair, alpha, reward + gamma * ahead)
        if rule.kind == Q_LEARNING and cell == pair >> 2:  # it chooses after the update, which matters if it stayed put
            next_pair = choose(table, cell, explore_below, bits)
        pair, total, steps = next_pair, total + reward, steps + 1
    return total, steps, cell


@inline
def _n_step_target(rewards: Floats, t: int, horizon: int, last_value: float, gamma: float) -> float:
    target = last_value
    for k in range(horizon - 1, t - 1, -1):
        target = rewards[k] + gamma * target
    return target


@inline
def multi_step(model: Model, rule: Rule, memory: Memory, start: Start) -> Result:
    table, moves, path, rewards, counts, last_seen, _ = memory
    episode, pair, _, explore_below, stream = start
    q, alpha, gamma, cell, total, steps = table.q, rule.alpha, rule.gamma, pair >> 2, 0.0, 0
    while cell != len(moves) // 4 and steps < rule.max_steps:
        cell, reward, stream, bits = step(model, moves, pair, stream)
        path[steps], rewards[steps] = pair, reward
        pair, total, steps = choose(table, cell, explore_below, bits), total + reward, steps + 1
        if rule.kind == N_STEP_SARSA and steps >= rule.n:
            t = steps - rule.n
            move_towards(table, int(path[t]), alpha, _n_step_target(rewards, t, steps, q[pair], gamma))

    if rule.kind == N_STEP_SARSA:
        for t in range(max(steps + 1 - rule.n, 0), steps):
            move_towards(table, int(path[t]), alpha, _n_step_target(rewards, t, steps, q[pair], gamma))
    else:
        for t in range(steps - 2, -1, -1):
            rewards[t] += gamma * rewards[t + 1]  # and so they become the returns
        for t in range(steps):
            pair = int(path[t])
            if not (rule.first_visit and last_seen[pair] == episode):
                last_seen[pair] = episode
                counts[pair] += 1
                move_towards(table, pair, 1 / counts[pair] if rule.average else alpha, rewards[t])
    return total, steps, cell


@inline
def with_traces(model: Model, rule: Rule, memory: Memory, start: Start) -> Result:
    """See rlcore.engine.fading: `k` is the step within the block, and `owed` the block's sum."""
    table, moves, path, _, _, last_seen, traces = memory
    _, pair, _, explore_below, stream = start
    q, terminal, cell, total, steps = table.q, len(moves) // 4, pair >> 2, 0.0, 0
    oldest, k, owed = 0, 0, 0.0
    while cell != terminal and steps < rule.max_steps:
        cell, reward, stream, bits = step(model, moves, pair, stream)
        if has_traces(traces, cell):
            pay(q, traces, cell, owed)
        rank(table, cell)
        next_pair = choose(table, cell, explore_below, bits)
        if steps - oldest == len(traces.decays) - 1:  # the oldest trace is dropped, unless it was replaced
            if last_seen[path[oldest]] == oldest:
                pay(q, traces, int(path[oldest]) >> 2, owed)
                traces.stored[path[oldest]] = 0.0
            oldest += 1

        old = q[pair] + traces.stored[pair] * (owed - traces.paid[pair >> 2])
        ahead = q[next_pair] if rule.kind == SARSA_LAMBDA else table.best[cell]
        change = rule.alpha * (reward + rule.gamma * ahead - old)
        owed += traces.decays[k] * change
        pay(q, traces, pair >> 2, owed)
        # The pair's own change is made directly: rounding in the scaling would break exact ties.
        q[pair], traces.stored[pair], path[steps], last_seen[pair] = old + change, 1 / traces.decays[k], pair, steps

        k, total, steps = k + 1, total + reward, steps + 1
        keep = cell != terminal and steps < rule.max_steps
        if rule.kind == Q_LAMBDA:
            if has_traces(traces, cell):  # then the update has moved the values that it chooses by
                pay(q, traces, cell, owed)
                rank(table, cell)
                next_pair = choose(table, cell, explore_below, bits)
            keep = keep and table.greedy[cell] >> (next_pair & 3) & 1 == 1
        if k == traces.block or not keep:
            end_block(q, traces, path, oldest, steps, owed, keep)
            oldest, k, owed = oldest if keep else steps, 0, 0.0
        pair = next_pair
    return total, steps, cell
