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
from rlcore.engine.rules import apply_rule, new_update_log
from rlcore.engine.steps import IS_NOTED, LOG_COLUMNS, VALUES
from rlcore.engine.tape import Tape
from rlcore.engine.task import Task
from rlcore.experiments.given import learn_actions
from rlcore.methods.agent import Agent
from rlcore.methods.method import Method, checked_method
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
      step_size     times the update's ratio, if it has one; 0 for a visit that Monte Carlo skips
      drift         true online TD(λ) only: V − V_old, which its update corrects for
      trace         the state's, after this visit: 1 for a table without traces, and x·x for features x
      true_online_term   step_size × drift × (trace − 1)

    In every row, new = old + step_size × error × trace + true_online_term.
    """

    method: Method
    updates: pd.DataFrame
    initial: Floats  # (n_states,), before the first of these updates
    values: Floats  # (steps, n_states), after each update
    traces: Floats  # (steps, n_states), all 0 for a method without traces

    def to_frame(self) -> pd.DataFrame:
        return self.updates.replace([np.inf, -np.inf], np.nan).assign(method=self.method.name)


def learn(
    method: Method | Agent,
    episodes: Iterable[Episode],
    n_states: int,
    gamma: float | None = None,
    initial: ArrayLike | None = None,
    n_actions: int | None = None,
) -> Floats:
    """The values after learning from the episodes in order: a method's V, or an agent's Q, (n_states, n_actions).

    `gamma` and `initial` are 1 and 0 by default, or the agent's own.
    """
    if isinstance(method, Agent):
        return learn_actions(method, episodes, n_states, n_actions, gamma, initial)
    task, tape = _prepared(method, episodes, n_states, 1 if gamma is None else gamma, 0 if initial is None else initial)
    return apply_rule(method, task, tape) if tape.episodes else method.first_values(task)


def record(
    method: Method,
    episodes: Iterable[Episode],
    n_states: int,
    gamma: float = 1.0,
    initial: ArrayLike = 0.0,
    since: int = 0,
    ratios: Iterable[ArrayLike] | None = None,
) -> Record:
    """Learn as `learn` does, and keep every update from episode `since` on.

    If the episodes are another policy's, `ratios` gives each one's π/b for every step, as `episode_ratios` does.
    """
    if checked_method(method).is_batch:
        raise ValueError(f"method must be a method that makes updates, which batch methods do not, not {method}")
    task, tape = _prepared(method, episodes, n_states, gamma, initial, ratios)
    n_states, since = task.n_states, checks.whole("since", since, 0, tape.episodes)
    rows = np.arange(tape.bounds[since], len(tape.states))
    require_size(numbers=len(rows) * (2 * n_states + 20), reduce="steps or states")
    # One row more than is kept, for the values just before the first kept update.
    log = new_update_log(len(rows) + 1, n_states)
    values, traces = np.hsplit(log[:, VALUES:], 2)
    values[0] = method.first_values(task)
    if tape.episodes:
        apply_rule(method, task, tape, log=log)
    if not log[1:, IS_NOTED].all():
        raise ValueError(f"{method.name} does not note its updates, so they cannot be recorded. Use learn instead.")

    logged, kept = dict(zip(LOG_COLUMNS, log[1:].T, strict=False)), np.arange(len(rows))
    episode, state = np.searchsorted(tape.bounds, rows, side="right") - 1, tape.states[rows].astype(int)
    step, old = rows - tape.bounds[episode], values[kept, state]
    trace = logged.pop("trace")
    with np.errstate(invalid="ignore", over="ignore"):  # a run that diverges is a result
        target = logged["sampled"] + logged["bootstrapped"]
        columns = {
            "episode": episode,
            "step": step,
            "state": state,
            "time": np.minimum(step + method.wait, np.diff(tape.bounds)[episode]),
            "old": old,
            **logged,
            "target": target,
            "error": target - old,
            "trace": trace,
            "true_online_term": logged["step_size"] * logged["drift"] * (trace - 1) + 0.0,  # never −0
            "new": values[kept + 1, state],
        }
    return Record(method, pd.DataFrame(columns), values[0], values[1:], traces[1:])


def _prepared(
    method: Method,
    episodes: Iterable[Episode],
    n_states: int,
    gamma: float,
    initial: ArrayLike,
    ratios: Iterable[ArrayLike] | None = None,
) -> tuple[Task, Tape]:
    if checked_method(method).needs_ratios and ratios is None:
        raise ValueError(
            f"{method.name} needs the two policies, and given episodes do not hold them. "
            "Use predict or compare on world.under(policy, behaviour)."
        )
    n_states, gamma = checks.whole("n_states", n_states, 1, MAX_STATES), checks.fraction("gamma", gamma)
    episodes = list(checks.instance("episodes", episodes, Iterable, "a list of Episode"))
    steps = sum(len(checks.instance("each of episodes", episode, Episode, "an Episode")) for episode in episodes)
    require_size(numbers=3 * steps, reduce="steps")
    for index, episode in enumerate(episodes):
        for name, highest in (("states", max(episode.states)), ("cut_at", episode.cut_at or 0)):
            if highest >= n_states:
                raise ValueError(
                    f"{name} must be from 0 to {n_states - 1} when n_states is {n_states}, "
                    f"but episode {index} has state {highest}"
                )
    tape, start = _lay_tape(episodes, n_states), episodes[0].states[0] if episodes else 0
    if ratios is not None:
        tape = tape._replace(ratios=_checked_ratios(method, ratios, episodes))
    task = Task(checks.per_state("initial", initial, n_states), gamma, lambda: (tape.states, tape.successors), start)
    work = steps * method.work_per_step(task) + method.work_per_reading(task)
    require_size(work=work, numbers=method.memory(task), reduce="steps or states")
    return task, tape


def _checked_ratios(method: Method, ratios: Iterable[ArrayLike], episodes: Sequence[Episode]) -> Floats:
    if not method.uses_ratios:
        raise ValueError(f"{method.name} cannot use importance-sampling ratios")
    given = [checks.numbers("ratios", each) for each in checks.instance("ratios", ratios, Iterable, "a list")]
    if [each.shape for each in given] != [(len(each),) for each in episodes] or any((each < 0).any() for each in given):
        raise ValueError("ratios must hold a list for each episode, with a number of 0 or more for each of its steps")
    return np.concatenate([np.empty(0), *given])


def _lay_tape(episodes: Sequence[Episode], terminal: int) -> Tape:
    states = np.fromiter(chain.from_iterable(episode.states for episode in episodes), np.uint32)
    rewards = np.fromiter(chain.from_iterable(episode.rewards for episode in episodes), np.float64)
    lengths = list(map(len, episodes))
    bounds, successors = np.cumsum([0, *lengths], dtype=np.int64), np.roll(states, -1)
    successors[bounds[1:] - 1] = [terminal if episode.cut_at is None else episode.cut_at for episode in episodes]
    return Tape(states, successors, rewards, rewards[:0], bounds, 1, len(episodes), max(lengths, default=0))
