"""Sampling episodes of a random walk."""

import math

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import kernel
from rlcore.engine.streams import draw, open_stream, uniform
from rlcore.engine.tape import Tape


@kernel
def sample_walk(
    tape: Tape,
    successors: Ints,
    rewards: Floats,
    p_right: float,
    noise: float,
    start: int,
    continuing: bool,
    max_steps: int,
    seed: int,
    first_run: int,
) -> int:
    """Fill the tape and return the number of steps. Steps past its end are only counted."""
    terminal, t = len(successors), 0
    for run in range(tape.runs):
        s = start
        for episode in range(tape.episodes):
            # Noise has its own stream, so that turning it up leaves the paths as they were.
            moves = open_stream(seed, first_run + run, episode)
            shocks = draw(~moves)[1]
            if not continuing:
                s = start
            for _ in range(max_steps):
                moves, bits = draw(moves)
                right = np.int64(uniform(bits) < p_right)
                successor, reward = successors[s, right], rewards[s, right]
                if noise > 0:  # Box-Muller
                    shocks, radius = draw(shocks)
                    shocks, angle = draw(shocks)
                    size = math.sqrt(-2 * math.log(1 - uniform(radius)))
                    reward += noise * size * math.cos(2 * math.pi * uniform(angle))
                if t < len(tape.states):
                    tape.states[t], tape.successors[t], tape.rewards[t] = s, successor, reward
                t += 1
                s = successor
                if s == terminal:
                    break
            tape.bounds[run * tape.episodes + episode + 1] = t
    return t
