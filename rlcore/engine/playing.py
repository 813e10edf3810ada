"""Filling a tape with a chain's episodes."""

from rlcore.arrays import Ints
from rlcore.engine.compiler import kernel
from rlcore.engine.dynamics import Dynamics, draw_outcome, draw_reward, draw_start, open_shocks
from rlcore.engine.lanes import pointer
from rlcore.engine.streams import open_stream
from rlcore.engine.tape import Tape


@kernel
def play(
    world: Dynamics, tape: Tape, outcomes: Ints, carries_on: bool, max_steps: int, seed: int, first_run: int
) -> tuple[int, int]:
    """Returns the number of steps, and of the longest episode's. Steps past the tape's end are only counted."""
    states, successors, rewards = pointer(tape.states, 0), pointer(tape.successors, 0), pointer(tape.rewards, 0)
    drawn, t, longest = pointer(outcomes, 0), 0, 0
    for run in range(tape.runs):
        s = world.n_states
        for episode in range(tape.episodes):
            stream, begin = open_stream(seed, first_run + run, episode), t
            shocks = open_shocks(stream)
            if s == world.n_states or not carries_on:
                s, stream = draw_start(world, stream)
            while s != world.n_states and t - begin < max_steps:
                outcome, stream = draw_outcome(world, max(s, 0), stream)
                outcome = max(outcome, 0)  # which spares each index its check for wrapping round
                reward, shocks = draw_reward(world, outcome, shocks)
                successor = world.successors[outcome]
                if t < len(tape.states):
                    states[t], successors[t], rewards[t], drawn[t] = s, successor, reward, outcome
                s, t = int(successor), t + 1
            tape.bounds[run * tape.episodes + episode + 1], longest = t, max(longest, t - begin)
    return t, longest
