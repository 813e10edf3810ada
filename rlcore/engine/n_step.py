"""n-step TD: V(Sₜ) ← V(Sₜ) + α [Rₜ₊₁ + … + γⁿ⁻¹Rₜ₊ₙ + γⁿV(Sₜ₊ₙ) − V(Sₜ)]."""

from rlcore.arrays import Floats
from rlcore.engine.compiler import fused_kernel
from rlcore.engine.lanes import first, load, store
from rlcore.engine.tape import Log, Scores, Tape, note, score, span, start_run


@fused_kernel
def n_step(
    tape: Tape,
    values: Floats,
    initial: Floats,
    alphas: Floats,
    gamma: float,
    scores: Scores,
    log: Log,
    n: int,
    discounts: Floats,
    near: Floats,
) -> None:
    """`discounts[k]` is γᵏ.

    With the episode cut into blocks of n, a target's rewards are the rest of its own block (`near`)
    and the start of the next (`far`). So a step costs the same for any n, and nothing is subtracted.
    """
    alpha = load(alphas, 0)
    for run in range(tape.runs):
        start_run(values, initial)
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            edge, far = start, 0.0
            for t in range(start, stop):
                horizon = min(t + n, stop)
                if t == edge:
                    edge, far, rest = horizon, 0.0, 0.0
                    for k in range(edge - 1, t - 1, -1):
                        rest = load(tape.rewards, k) + gamma * rest
                        store(near, k, rest)
                elif t + n <= stop:
                    far += load(discounts, horizon - 1 - edge) * load(tape.rewards, horizon - 1)
                sampled = load(near, t) + load(discounts, edge - t) * far
                bootstrapped = load(discounts, horizon - t) * load(values, load(tape.successors, horizon - 1))
                s = load(tape.states, t)
                old = load(values, s)
                store(values, s, old + alpha * (sampled + bootstrapped - old))
                if len(log.updates):
                    update = (float(horizon - start), first(old), sampled, first(bootstrapped), first(alpha), 0.0)
                    note(log, values, t, update)
            score(scores, values, run, episode)
