"""Learning from given episodes, with or without a record of every update."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.engine.rules import apply_rule, work_per_step
from rlcore.engine.tape import LOG_COLUMNS, Log, Tape
from rlcore.methods.prediction import Method, OnlineMethod, checked_method
from rlcore.worlds.episode import MAX_STATES, Episode


@dataclass(frozen=True, eq=False)
class Record:
    """What a method did, with a row for each step of the episodes: the update of that step's state.

    `updates` has the columns
      episode, step, state
      time          how many steps of the episode had been taken when the update was made
      old, new      the state's value before and after
      sampled       the part of the target that is rewards
      bootstrapped  the part that is estimates, discount included
      target        their sum
      error         target − old: the TD error, for TD(0) and TD(λ)
      step_size     0 for a visit that Monte Carlo skips
      drift         true online TD(λ) only: V − V_old, which its update corrects for
    """

    method: OnlineMethod
    updates: pd.DataFrame
    initial: Floats  # (n_states,), before the first of these updates
    values: Floats  # (steps, n_states), after each update
    traces: Floats  # (steps, n_states), all 0 for a method without traces

    def to_frame(self) -> pd.DataFrame:
        return self.updates.assign(method=self.method.name)


def learn(
    method: Method, episodes: Iterable[Episode], n_states: int, gamma: float = 1.0, initial: ArrayLike = 0.0
) -> Floats:
    """The values, (n_states,), after learning from the episodes in order."""
    episodes, start, gamma = _checked(checked_method(method), episodes, n_states, gamma, initial)
    return apply_rule(method, _lay_tape(episodes, len(start)), start, gamma) if episodes else start


def record(
    method: OnlineMethod,
    episodes: Iterable[Episode],
    n_states: int,
    gamma: float = 1.0,
    initial: ArrayLike = 0.0,
    since: int = 0,
) -> Record:
    """Learn as `learn` does, and keep every update from episode `since` on."""
    checks.instance("method", method, OnlineMethod, "a method that makes updates, which batch methods do not")
    episodes, start, gamma = _checked(method, episodes, n_states, gamma, initial)
    since = checks.whole("since", since, 0, len(episodes))
    steps, kept = sum(map(len, episodes)), sum(map(len, episodes[since:]))
    require_size(numbers=steps * 10 + kept * (2 * len(start) + 12), reduce="steps or states")
    tape = _lay_tape(episodes, len(start))
    # One row more than is kept, for the values just before the first kept update.
    values, traces = np.tile(start, (kept + 1, 1)), np.zeros((kept + 1, len(start)))
    log = Log(np.empty((steps, len(LOG_COLUMNS))), values, traces)
    if episodes:
        apply_rule(method, tape, start, gamma, log=log)

    rows = np.arange(steps - kept, steps)
    logged = dict(zip(LOG_COLUMNS, log.updates[rows].T, strict=True))
    episode = np.searchsorted(tape.bounds, rows, side="right") - 1
    with np.errstate(invalid="ignore", over="ignore"):  # a run that diverges is a result
        target = logged["sampled"] + logged["bootstrapped"]
        error = target - logged["old"]
    columns = {
        "episode": episode,
        "step": rows - tape.bounds[episode],
        "state": tape.states[rows].astype(int),
        **logged,
        "time": logged["time"].astype(int),
        "target": target,
        "error": error,
        "new": values[1 + np.arange(kept), tape.states[rows]],
    }
    return Record(method, pd.DataFrame(columns), values[0], values[1:], traces[1:])


def _checked(
    method: Method, episodes: Iterable[Episode], n_states: int, gamma: float, initial: ArrayLike
) -> tuple[list[Episode], Floats, float]:
    n_states, gamma = checks.whole("n_states", n_states, 1, MAX_STATES), checks.fraction("gamma", gamma)
    episodes = list(checks.instance("episodes", episodes, Iterable, "a list of Episode"))
    steps = sum(len(checks.instance("each of episodes", episode, Episode, "an Episode")) for episode in episodes)
    require_size(work=steps * work_per_step(method, gamma, n_states), numbers=3 * steps, reduce="steps or states")
    for index, episode in enumerate(episodes):
        for name, highest in (("states", max(episode.states)), ("cut_at", episode.cut_at or 0)):
            if highest >= n_states:
                raise ValueError(
                    f"{name} must be from 0 to {n_states - 1} when n_states is {n_states}, "
                    f"but episode {index} has state {highest}"
                )
    return episodes, checks.per_state("initial", initial, n_states), gamma


def _lay_tape(episodes: Sequence[Episode], terminal: int) -> Tape:
    states = np.fromiter(chain.from_iterable(episode.states for episode in episodes), np.uint32)
    rewards = np.fromiter(chain.from_iterable(episode.rewards for episode in episodes), np.float64)
    bounds = np.cumsum([0, *map(len, episodes)], dtype=np.int64)
    successors = np.roll(states, -1)
    successors[bounds[1:] - 1] = [terminal if episode.cut_at is None else episode.cut_at for episode in episodes]
    return Tape(states, successors, rewards, bounds, 1, len(episodes))
