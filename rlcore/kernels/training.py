"""The control loop, and each agent's update of Q."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.kernels.acting import ALL_ACTIONS, Model, Table, choose, rank, slide
from rlcore.kernels.compiler import inline, kernel
from rlcore.kernels.fading import PairTraces, end_block, has_traces, pay
from rlcore.kernels.streams import draw, open_stream

SARSA, Q_LEARNING, EXPECTED_SARSA, N_STEP_SARSA, MONTE_CARLO, SARSA_LAMBDA, Q_LAMBDA = range(7)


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
    pairs: Ints  # (max_steps + 1,) uint32: the episode's pairs
    rewards: Floats  # (max_steps + 1,)
    counts: Ints  # (pairs,)
    last_seen: Ints  # (pairs,): the episode, for Monte Carlo, or the step, for traces
    traces: PairTraces


class Outcome(NamedTuple):
    returns: Floats  # (runs, episodes)
    lengths: Ints  # (runs, episodes), negative if the episode was cut
    checkpoints: Ints  # ascending episode counts, ending with the last
    q: Floats  # (runs, checkpoints, pairs)
    moves: Ints  # (runs, checkpoints, pairs): how often each move has been made


@inline
def _move_towards(table: Table, pair: int, alpha: float, target: float) -> None:
    table.q[pair] += alpha * (target - table.q[pair])
    rank(table, pair >> 2)


@inline
def _n_step_target(rewards: Floats, t: int, horizon: int, last_value: float, gamma: float) -> float:
    target = last_value
    for k in range(horizon - 1, t - 1, -1):
        target = rewards[k] + gamma * target
    return target


@inline
def _update_monte_carlo(memory: Memory, steps: int, episode: int, rule: Rule) -> None:
    table, pairs, returns, counts, last_seen, _ = memory
    for t in range(steps - 2, -1, -1):
        returns[t] += rule.gamma * returns[t + 1]
    for t in range(steps):
        pair = int(pairs[t])
        if not (rule.first_visit and last_seen[pair] == episode):
            last_seen[pair] = episode
            counts[pair] += 1
            _move_towards(table, pair, 1 / counts[pair] if rule.average else rule.alpha, returns[t])


@inline
def _run_episode(
    model: Model, rule: Rule, memory: Memory, moves: Ints, epsilon: float, stream: np.uint64, episode: int
) -> tuple[float, int]:
    table, pairs, rewards, _, last_seen, traces = memory
    q, best, greedy = table
    kind, alpha, gamma, terminal = rule.kind, rule.alpha, rule.gamma, len(moves) // 4
    explore_below = int(epsilon * 2.0**32)
    stream, bits = draw(stream)
    cell = max(model.start, 0)
    rank(table, cell)
    pair = 4 * cell + choose(int(greedy[cell]), explore_below, bits)
    total, steps = 0.0, 0
    oldest, k, owed = 0, 0, 0.0  # for traces: the first step with a live one, the step in the block, its debt
    while cell != terminal and steps < rule.max_steps:
        stream, move = slide(pair, model.slip, stream)
        moves[move] += 1
        cell, reward = int(model.successors[move]), model.rewards[move]
        stream, bits = draw(stream)
        if kind >= SARSA_LAMBDA:
            if has_traces(traces, cell):
                pay(q, traces, cell, owed)
            rank(table, cell)
        next_pair = 4 * cell + choose(int(greedy[cell]), explore_below, bits)

        if kind == SARSA:
            _move_towards(table, pair, alpha, reward + gamma * q[next_pair])
        elif kind == Q_LEARNING:
            _move_towards(table, pair, alpha, reward + gamma * best[cell])
            if cell == pair >> 2:  # it chooses after the update, which matters only if it stayed put
                next_pair = 4 * cell + choose(int(greedy[cell]), explore_below, bits)
        elif kind == EXPECTED_SARSA:
            mean = (q[4 * cell] + q[4 * cell + 1] + q[4 * cell + 2] + q[4 * cell + 3]) / 4
            _move_towards(table, pair, alpha, reward + gamma * (best[cell] + epsilon * (mean - best[cell])))
        elif kind >= SARSA_LAMBDA:
            if steps - oldest == len(traces.decays) - 1:  # the oldest trace is dropped, unless it was replaced
                if last_seen[pairs[oldest]] == oldest:
                    pay(q, traces, int(pairs[oldest]) >> 2, owed)
                    traces.stored[pairs[oldest]] = 0.0
                oldest += 1
            old = q[pair] + traces.stored[pair] * (owed - traces.paid[pair >> 2])
            change = alpha * (reward + gamma * (q[next_pair] if kind == SARSA_LAMBDA else best[cell]) - old)
            owed += traces.decays[k] * change
            pay(q, traces, pair >> 2, owed)
            # The pair's own change is made directly: rounding in the scaling would break exact ties.
            q[pair], traces.stored[pair], pairs[steps], last_seen[pair] = (
                old + change,
                1 / traces.decays[k],
                pair,
                steps,
            )
            k, keep = k + 1, cell != terminal and steps + 1 < rule.max_steps
            if kind == Q_LAMBDA:
                if has_traces(traces, cell):  # then the update has moved the values that it chooses by
                    pay(q, traces, cell, owed)
                    rank(table, cell)
                    next_pair = 4 * cell + choose(int(greedy[cell]), explore_below, bits)
                keep = keep and greedy[cell] >> (next_pair & 3) & 1 == 1
            if k == traces.block or not keep:
                end_block(q, traces, pairs, oldest, steps + 1, owed, keep)
                oldest, k, owed = oldest if keep else steps + 1, 0, 0.0
        else:
            pairs[steps], rewards[steps] = pair, reward
            t = steps + 1 - rule.n
            if kind == N_STEP_SARSA and t >= 0:
                _move_towards(table, int(pairs[t]), alpha, _n_step_target(rewards, t, steps + 1, q[next_pair], gamma))
        pair, total, steps = next_pair, total + reward, steps + 1

    if kind == N_STEP_SARSA:
        for t in range(max(steps + 1 - rule.n, 0), steps):
            _move_towards(table, int(pairs[t]), alpha, _n_step_target(rewards, t, steps, q[pair], gamma))
    elif kind == MONTE_CARLO:
        _update_monte_carlo(memory, steps, episode, rule)
    return total, steps if cell == terminal else -steps


@kernel
def train(
    model: Model, rule: Rule, epsilons: Floats, seed: int, first_run: int, memory: Memory, moves: Ints, out: Outcome
) -> None:
    q, best, greedy = memory.table
    for run in range(len(out.returns)):
        for pair in range(len(moves)):
            q[pair], memory.counts[pair], memory.last_seen[pair], moves[pair] = rule.initial, 0, -1, 0
            best[pair >> 2], greedy[pair >> 2] = rule.initial, ALL_ACTIONS
        done = 0
        for checkpoint in range(len(out.checkpoints)):
            for episode in range(done, out.checkpoints[checkpoint]):
                out.returns[run, episode], out.lengths[run, episode] = _run_episode(
                    model, rule, memory, moves, epsilons[episode], open_stream(seed, first_run + run, episode), episode
                )
            done = out.checkpoints[checkpoint]
            for pair in range(len(moves)):
                out.q[run, checkpoint, pair], out.moves[run, checkpoint, pair] = q[pair], moves[pair]
