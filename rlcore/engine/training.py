"""The loops over runs and episodes, compiled once for each agent's rule."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.action_values import Table
from rlcore.engine.compiler import inline, kernel
from rlcore.engine.dynamics import open_shocks
from rlcore.engine.experience import Given, Played
from rlcore.engine.memory import Learned, forget
from rlcore.engine.streams import open_stream


class Schedule(NamedTuple):
    epsilon: float
    epsilon_decay: float
    seed: int
    first_run: int


class Log(NamedTuple):
    """Each is (runs, episodes), or (runs, checkpoints) to keep only the episode that each checkpoint follows."""

    returns: Floats
    lengths: Ints
    falls: Ints
    cut: Flags
    first_actions: Ints

    def of_runs(self, runs: range) -> "Log":
        return Log._make(measure[runs.start : runs.stop] for measure in self)


def new_log(runs: int, episodes: int) -> Log:
    return Log(*(np.empty((runs, episodes), kind) for kind in (float, np.int32, np.int32, bool, np.uint8)))


class Journal(NamedTuple):
    checkpoints: Ints  # ascending episode counts. Training ends at the last
    log: Log
    q: Floats  # (runs, checkpoints, states, actions)
    counts: Ints  # (outcomes,): how often each has happened, or empty to keep no count
    actions: Ints  # (outcomes,) uint8: the action that each follows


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
        q: Table,
        learned: Learned,
        schedule: Schedule,
        journal: Journal,
        done: int,
        goal: int,
        budget: int,
    ) -> int:
        """Count episodes through all the runs, from `done` towards `goal`. Returns early after `budget` steps."""
        now, world, outcomes = episode.now, episode.world, episode.outcomes
        checkpoints, log = journal.checkpoints, journal.log
        while done < goal and budget > 0:
            run, first, k = done // checkpoints[-1], done % checkpoints[-1], 0
            if first == 0:
                forget(learned)
            while checkpoints[k] <= first:
                k += 1
            number, last = first, min(checkpoints[k], first + goal - done)
            while number < last and budget > 0:
                _begin(now, schedule, run, number)
                now.shocks, now.explore_below = open_shocks(now.stream), int(now.epsilon * 2.0**32)
                now.t, now.total, now.falls = 0, 0.0, 0
                rule(episode, *arguments)
                at = np.uint64(run), np.uint64(number if log.cut.shape[1] == checkpoints[-1] else k)
                log.returns[at], log.lengths[at], log.falls[at] = now.total, now.t, now.falls
                log.cut[at] = world.successors[outcomes[now.t - np.uint64(1)]] != world.n_states
                log.first_actions[at] = journal.actions[outcomes[0]]
                if len(journal.counts):
                    for t in range(now.t):
                        journal.counts[outcomes[t]] += 1
                number, budget = number + 1, budget - int(np.int64(now.t))
            done += number - first
            if number == checkpoints[k]:
                for s in range(journal.q.shape[2]):
                    for a in range(journal.q.shape[3]):
                        journal.q[run, k, s, a] = q.states[s].values[a]
        return done

    train.__name__ = train.__qualname__ = f"train_{rule.__name__}"
    return kernel(train)


@cache
def replayer_for(rule: Callable[..., object]) -> Callable[..., None]:
    def replay(
        episode: Given, arguments: tuple[Any, ...], schedule: Schedule, bounds: Ints, begin: int, end: int
    ) -> None:
        now = episode.now
        for number in range(begin, end):
            _begin(now, schedule, 0, number)
            now.t, now.end = bounds[number], bounds[number + 1] - 1
            rule(episode, *arguments)

    replay.__name__ = replay.__qualname__ = f"replay_{rule.__name__}"
    return kernel(replay)
