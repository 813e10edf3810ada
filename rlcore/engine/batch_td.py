"""Batch TD(0): the exact values of the model that the transitions so far describe."""

from rlcore.arrays import Floats
from rlcore.engine.chain import EXIT, RESTART, REWARD, Chain, solve
from rlcore.engine.compiler import kernel
from rlcore.engine.lanes import store
from rlcore.engine.tape import Scores, Tape, score, span


@kernel
def batch_td(
    tape: Tape,
    values: Floats,
    initial: Floats,
    gamma: float,
    scores: Scores,
    restart: int,
    seen: Chain,
    chain: Chain,
) -> bool:
    """Return False if there is no unique solution. A jump beyond the chain's reach goes to `restart`."""
    terminal, width = seen.links.shape
    reach = width // 2
    for run in range(tape.runs):
        for s in range(terminal):
            seen.active[s], chain.active[s] = False, True
            seen.sides[s, REWARD] = seen.sides[s, EXIT] = seen.sides[s, RESTART] = 0.0
            for j in range(width):
                seen.links[s, j] = 0.0
        for episode in range(tape.episodes):
            start, stop = span(tape.bounds, run * tape.episodes + episode)
            for t in range(start, stop):
                s, successor = int(tape.states[t]), int(tape.successors[t])
                seen.active[s] = True
                seen.sides[s, REWARD] += tape.rewards[t]
                seen.sides[s, EXIT] += 1.0 if successor == terminal else 1 - gamma
                if successor != terminal:
                    if s - reach <= successor <= s + reach:
                        seen.links[s, reach + successor - s] += gamma
                    else:
                        seen.sides[s, RESTART] += gamma
            if len(scores.truth) == 0 and episode + 1 < tape.episodes:
                continue

            for s in range(terminal):
                for j in range(width):
                    chain.links[s, j] = seen.links[s, j]
                for side in range(3):
                    chain.sides[s, side] = seen.sides[s, side]
                if not seen.active[s]:
                    chain.sides[s, REWARD], chain.sides[s, EXIT] = initial[s], 1.0
            if not solve(chain):
                return False
            restart_value = chain.sides[restart, REWARD] / chain.sides[restart, EXIT]
            for s in range(terminal):
                store(values, s, chain.sides[s, REWARD] + chain.sides[s, RESTART] * restart_value)
            score(scores, values, run, episode)
    return True
