"""TD(λ): V ← V + α δₜ zₜ for every state, with accumulating, replacing or dutch traces z."""

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.compiler import kernel
from rlcore.engine.lanes import first, load, spread, store
from rlcore.engine.tape import Log, Scores, Tape, note, score, span, start_run


@kernel
def td_lambda(
    tape: Tape,
    values: Floats,
    initial: Floats,
    alphas: Floats,
    gamma: float,
    scores: Scores,
    log: Log,
    displacements: Floats,
    decays: Floats,
    traces: Floats,
    live: Ints,
    is_live: Flags,
) -> None:
    """`decays[k]` is (γλ)ᵏ, for as many steps as make a block.

    See rlcore.engine.fading. At step k of a block, a state's trace is traces[s] · decays[k]
    and its value is values[s] + traces[s] · owed.

    A visit adds 1 to the state's trace, less the share `displacements[0]` of what was there: 0 for accumulating
    traces, 1 for replacing ones and α for true online's. Only the last differ by lane, so only they come as tables.
    """
    alpha, displaced, block = load(alphas, 0), load(displacements, 0), len(decays) - 1
    for run in range(tape.runs):
        start_run(values, initial)
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            n_live, k, owed = 0, 0, spread(0.0)
            successor_value = load(values, tape.states[start])
            for t in range(start, stop):
                s, successor, decay = load(tape.states, t), load(tape.successors, t), load(decays, k)
                base, trace = load(values, s), load(traces, s)
                old = base + trace * owed
                v_old = successor_value  # this state's value, as the last step saw it
                drift = old - v_old if traces.ndim == 2 else spread(0.0)
                next_base, next_trace = load(values, successor), load(traces, successor)
                successor_value = next_base + next_trace * owed
                if traces.ndim == 2:
                    delta = load(tape.rewards, t) + gamma * successor_value - v_old
                    base -= alpha * drift
                else:  # R + γV(S′) − V(S), with `owed` taken out, since each step has to wait for it
                    delta = load(tape.rewards, t) + gamma * next_base - base + (gamma * next_trace - trace) * owed
                rise = 1 / decay - displaced * trace
                store(traces, s, trace + rise)
                store(values, s, base - rise * owed)
                owed += alpha * decay * delta
                store(live, n_live, s)
                n_live += not is_live[s]
                is_live[s] = True

                if len(log.updates):
                    time, bootstrapped = float(t + 1 - start), gamma * first(successor_value)
                    update = (time, first(old), tape.rewards[t], bootstrapped, first(alpha), first(drift))
                    row = note(log, values, t, update)
                    if row >= 0:
                        for state in range(len(initial)):
                            log.values[row, state] += first(load(traces, state) * owed)
                            log.traces[row, state] = first(load(traces, state)) * decay

                k += 1
                if k == block or t + 1 == stop:
                    kept = decays[k] if t + 1 < stop else 0.0
                    for i in range(n_live):
                        traced = load(live, i)
                        trace = load(traces, traced)
                        store(values, traced, load(values, traced) + trace * owed)
                        store(traces, traced, trace * kept)
                        is_live[traced] = kept > 0
                    n_live, k, owed = n_live if kept > 0 else 0, 0, spread(0.0)
            score(scores, values, run, episode)
