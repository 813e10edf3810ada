"""Monte Carlo prediction: V(Sₜ) ← V(Sₜ) + α [Gₜ − V(Sₜ)], once the episode has ended."""

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import fused_kernel
from rlcore.engine.lanes import first, load, spread, store
from rlcore.engine.tape import Log, Scores, Tape, note, score, span, start_run


@fused_kernel
def monte_carlo(
    tape: Tape,
    values: Floats,
    initial: Floats,
    alphas: Floats,
    gamma: float,
    scores: Scores,
    log: Log,
    first_visit: bool,
    average: bool,
    returns: Floats,
    counts: Ints,
    last_seen: Ints,
) -> None:
    alpha, terminal = load(alphas, 0), len(initial)
    for run in range(tape.runs):
        start_run(values, initial)
        for s in range(terminal):
            counts[s], last_seen[s] = 0, -1
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            ended = tape.successors[stop - 1] == terminal
            g = 0.0
            for t in range(stop - 1, start - 1, -1):
                g = load(tape.rewards, t) + gamma * g
                store(returns, t, g)
            for t in range(start, stop):
                s, g = load(tape.states, t), load(returns, t)
                old, step_size = load(values, s), 0.0
                if ended and not (first_visit and last_seen[s] == episode):
                    last_seen[s] = episode
                    counts[s] += 1
                    if average:
                        alpha = spread(1 / counts[s])
                    store(values, s, old + alpha * (g - old))
                    step_size = first(alpha)
                if len(log.updates):
                    note(log, values, t, (float(stop - start), first(old), g, 0.0, step_size, 0.0))
            score(scores, values, run, episode)
