"""TD(λ): V ← V + α δₜ zₜ for every state, with accumulating, replacing or dutch traces z."""

from rlcore.arrays import Flags, Floats, Ints
from rlcore.kernels.compiler import kernel
from rlcore.kernels.lanes import first, load, spread, store
from rlcore.kernels.tape import Log, Scores, Tape, note, score, span, start_run


@kernel
def td_lambda(
    tape: Tape,
    values: Floats,
    initial: Floats,
    alphas: Floats,
    gamma: float,
    scores: Scores,
    log: Log,
    replacing: bool,
    true_online: bool,
    decays: Floats,
    traces: Floats,
    live: Ints,
    is_live: Flags,
) -> None:
    """`decays[k]` is (γλ)ᵏ, for as many steps as make a block.

    See rlcore.kernels.fading. At step k of a block, a state's trace is traces[s] · decays[k]
    and its value is values[s] + traces[s] · owed.
    """
    alpha, block = load(alphas, 0), len(decays) - 1
    # A visit adds 1 to the state's trace, less this share of what was there.
    displaced = alpha if true_online else spread(1.0 if replacing else 0.0)
    for run in range(tape.runs):
        start_run(values, initial)
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            n_live, k, owed = 0, 0, spread(0.0)
            successor_value = load(values, tape.states[start])
            for t in range(start, stop):
                s, successor = tape.states[t], tape.successors[t]
                base, trace = load(values, s), load(traces, s)
                old = base + trace * owed
                drift = old - successor_value if true_online else spread(0.0)
                successor_value = load(values, successor) + load(traces, successor) * owed
                delta = tape.rewards[t] + gamma * successor_value - old
                if true_online:
                    delta += drift
                    base -= alpha * drift
                rise = 1 / decays[k] - displaced * trace
                store(traces, s, trace + rise)
                store(values, s, base - rise * owed)
                owed += alpha * decays[k] * delta
                live[n_live] = s
                n_live += not is_live[s]
                is_live[s] = True

                if len(log.updates):
                    time, bootstrapped = float(t + 1 - start), gamma * first(successor_value)
                    update = (time, first(old), tape.rewards[t], bootstrapped, first(alpha), first(drift))
                    row = note(log, values, t, update)
                    if row >= 0:
                        for state in range(len(initial)):
                            log.values[row, state] += traces[state, 0] * first(owed)
                            log.traces[row, state] = traces[state, 0] * decays[k]

                k += 1
                if k == block or t + 1 == stop:
                    kept = decays[k] if t + 1 < stop else 0.0
                    for i in range(n_live):
                        trace = load(traces, live[i])
                        store(values, live[i], load(values, live[i]) + trace * owed)
                        store(traces, live[i], trace * kept)
                        is_live[live[i]] = kept > 0
                    n_live, k, owed = n_live if kept > 0 else 0, 0, spread(0.0)
            score(scores, values, run, episode)
