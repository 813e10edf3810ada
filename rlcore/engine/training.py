"""The loops over runs and episodes, compiled once for each agent's rule."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline, kernel
from rlcore.engine.dynamics import open_shocks
from rlcore.engine.experience import Given, Played
from rlcore.engine.memory import Learned, forget
from rlcore.engine.streams import open_stream

EPISODE = np.dtype(
    [("total", float), ("steps", np.int32), ("falls", np.int32), ("cut", bool), ("first_action", np.uint8)], align=True
)


class Schedule(NamedTuple):
    epsilon: float
    epsilon_decay: float
    seed: int
    first_run: int


class Journal(NamedTuple):
    checkpoints: Ints  # ascending episode counts. Training ends at the last
    rows: Ints  # (outcomes,): the row of the world's table that each is in
    episodes: Any  # of EPISODE: (runs, episodes), or (runs, checkpoints)
    q: Floats  # (runs, checkpoints, states, actions)
    counts: Ints  # (outcomes,): how often each has happened, or empty to keep no count


@inline
def _begin(now: Any, schedule: Schedule, run: int, number: int) -> None:
    now.stream = open_stream(schedule.seed, schedule.first_run + run, number)
    fading = 1.0 if schedule.epsilon_decay == 1 else schedule.epsilon_decay ** float(number)
    now.epsilon = schedule.epsilon * fading


@cache
def trainer_for(rule: Callable[..., object]) -> Callable[..., int]:
    def train(
        episode: Played,
        arguments: tuple[Any, ...],
        learned: Learned,
        schedule: Schedule,
        journal: Journal,
        done: int,
        goal: int,
        budget: int,
    ) -> int:
        """Count episodes through all the runs, from `done` towards `goal`. Returns early after `budget` steps."""
        now, world, outcomes, checkpoints = episode.now, episode.world, episode.outcomes, journal.checkpoints
        episodes, k = checkpoints[-1], 0
        run, number = done // episodes, done % episodes
        while done < goal and budget > 0:
            if number == 0:
                forget(learned)
            while checkpoints[k] <= number:
                k += 1
            _begin(now, schedule, run, number)
            now.shocks, now.explore_below = open_shocks(now.stream), int(now.epsilon * 2.0**32)
            now.t, now.total, now.falls = 0, 0.0, 0
            rule(episode, *arguments)

            steps = np.int64(now.t)
            entry = journal.episodes[run, number if journal.episodes.shape[1] == episodes else k]
            entry.total, entry.steps, entry.falls = now.total, steps, now.falls
            entry.cut = world.successors[outcomes[steps - 1]] != world.n_states
            entry.first_action = journal.rows[outcomes[0]] % world.n_actions
            for t in range(steps if len(journal.counts) else 0):
                journal.counts[outcomes[t]] += 1
            done, number, budget = done + 1, number + 1, budget - steps
            if number == checkpoints[k]:
                for s in range(journal.q.shape[2]):
                    for a in range(journal.q.shape[3]):
                        journal.q[run, k, s, a] = learned.tables[0].values[s, a]
            if number == episodes:
                run, number, k = run + 1, 0, 0
        return done

    train.__name__ = train.__qualname__ = f"train_{rule.__name__}"
    return kernel(train)


@cache
def replayer_for(rule: Callable[..., object]) -> Callable[..., None]:
    def replay(episode: Given, arguments: tuple[Any, ...], schedule: Schedule, bounds: Ints) -> None:
        now = episode.now
        for number in range(len(bounds) - 1):
            _begin(now, schedule, 0, number)
            now.t, now.end = bounds[number], bounds[number + 1] - 1
            rule(episode, *arguments)

    replay.__name__ = replay.__qualname__ = f"replay_{rule.__name__}"
    return kernel(replay)
