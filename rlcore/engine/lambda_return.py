"""The off-line λ-return: V(Sₜ) ← V(Sₜ) + α [cₜ + wₜ·V − V(Sₜ)], in time order after the episode.

cₜ = Rₜ₊₁ + γλ cₜ₊₁ is the sampled part of the target, and wₜ = γλ wₜ₊₁ + γ(1 − λ) onehot(Sₜ₊₁)
weighs the values that it bootstraps from.
"""

from typing import NamedTuple

from rlcore.arrays import Floats
from rlcore.engine.compiler import inline, kernel
from rlcore.engine.lanes import first, load, spread, store
from rlcore.engine.tape import Log, Scores, Tape, note, score, span, start_run


class Weights(NamedTuple):
    """w is kept at the start of each block of one group of blocks, and at the end of each group."""

    decays: Floats  # (block + 1,): (γλ)ᵏ
    by_block: Floats  # (blocks in a group + 1, n_states + 1)
    by_group: Floats  # (groups, n_states + 1)
    own: Floats  # (steps,): wₜ[Sₜ], discounted to the start of the block


@inline
def _fold_back(tape: Tape, w: Weights, share: float, group: int, start: int, stop: int) -> None:
    """From w at the end of a group, fill in w at the start of each of its blocks."""
    block, n_states = len(w.decays) - 1, w.by_block.shape[1]
    blocks = (stop - start + block - 1) // block
    for s in range(n_states):
        w.by_block[blocks, s] = w.by_group[group, s]
    for b in range(blocks - 1, -1, -1):
        head = start + b * block
        length = min(block, stop - head)
        decay, row, later = w.decays[length], w.by_block[b], w.by_block[b + 1]
        for s in range(n_states):
            row[s] = decay * later[s]
        for k in range(length - 1, -1, -1):
            row[tape.successors[head + k]] += share * w.decays[k]
            w.own[head + k] = row[tape.states[head + k]]


@kernel
def lambda_return(
    tape: Tape,
    values: Floats,
    initial: Floats,
    alphas: Floats,
    gamma: float,
    scores: Scores,
    log: Log,
    lam: float,
    w: Weights,
    sampled: Floats,
) -> None:
    """w·V is summed once a block and then kept up to date, at a fixed cost a step."""
    alpha, share, n_states = load(alphas, 0), gamma * (1 - lam), len(initial)
    block = len(w.decays) - 1
    group_steps = block * (len(w.by_block) - 1)
    for run in range(tape.runs):
        start_run(values, initial)
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            c = 0.0
            for t in range(stop - 1, start - 1, -1):
                c = tape.rewards[t] + gamma * lam * c
                sampled[t] = c

            last_group = (stop - start - 1) // group_steps
            for s in range(n_states + 1):
                w.by_group[last_group, s] = s == tape.successors[stop - 1]
            # Back through the groups to find w at the end of each, and then forwards to learn.
            # One loop does both, since each inlined call of _fold_back is slow to compile.
            for turn in range(-last_group, last_group + 1):
                group = abs(turn)
                head = start + group * group_steps
                end = min(head + group_steps, stop)
                _fold_back(tape, w, share, group, head, end)
                if turn < 0:
                    for s in range(n_states + 1):
                        w.by_group[group - 1, s] = w.by_block[0, s]
                    continue

                b, k, ahead = 0, block, spread(0.0)
                for t in range(head, end):
                    if k == block:
                        ahead = spread(0.0)
                        if lam == 0:  # one weight, so no need to search for it
                            ahead = share * load(values, tape.successors[t])
                        else:
                            for s in range(n_states):
                                ahead += w.by_block[b, s] * load(values, s)
                        b, k = b + 1, 0
                    old, bootstrapped = load(values, tape.states[t]), ahead * (1 / w.decays[k])
                    change = alpha * (sampled[t] + bootstrapped - old)
                    store(values, tape.states[t], old + change)
                    ahead += w.own[t] * change - share * w.decays[k] * load(values, tape.successors[t])
                    k += 1
                    if len(log.updates):
                        update = (float(stop - start), first(old), sampled[t], first(bootstrapped), first(alpha), 0.0)
                        note(log, values, t, update)
            score(scores, values, run, episode)
