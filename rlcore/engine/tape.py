"""What every prediction rule reads and writes, and the bookkeeping that they share."""

from typing import NamedTuple

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline
from rlcore.engine.lanes import bounded_root, first, load, spread, store


class Tape(NamedTuple):
    """Episodes laid end to end. State n_states is the terminal one."""

    states: Ints  # (steps,) uint32
    successors: Ints  # (steps,) uint32
    rewards: Floats  # (steps,)
    bounds: Ints  # (runs * episodes + 1,): where each episode starts
    runs: int
    episodes: int


class Scores(NamedTuple):
    """How each run did. An empty array is left alone."""

    truth: Floats  # (n_states,)
    bound: float  # an error past this counts as infinite
    totals: Floats  # table, a row a run: RMS error summed over the episodes
    errors: Floats  # (runs, episodes + 1), of the first lane
    history: Floats  # (runs, episodes + 1, n_states), of the first lane


class Log(NamedTuple):
    """The first lane's update of each step's state. An empty array is left alone."""

    updates: Floats  # (steps, len(LOG_COLUMNS))
    values: Floats  # (kept, n_states): after each of the last `kept` updates
    traces: Floats  # (kept, n_states)


LOG_COLUMNS = ("time", "old", "sampled", "bootstrapped", "step_size", "drift")


@inline
def start_run(values: Floats, initial: Floats) -> None:
    for s in range(len(initial)):
        store(values, s, initial[s])


@inline
def span(bounds: Ints, index: int) -> tuple[int, int]:
    # Bounds are never negative. Saying so spares every later index its check for wrapping round.
    return max(bounds[index], 0), bounds[index + 1]


@inline
def score(scores: Scores, values: Floats, run: int, episode: int) -> None:
    n_states = len(scores.truth)
    if n_states == 0:
        return
    squares = spread(0.0)
    for s in range(n_states):
        gap = load(values, s) - scores.truth[s]
        squares += gap * gap
    error = bounded_root(squares * (1.0 / n_states), scores.bound)
    store(scores.totals, run, load(scores.totals, run) + error)
    if len(scores.errors):
        scores.errors[run, episode + 1] = first(error)
        for s in range(n_states):
            scores.history[run, episode + 1, s] = values[s, 0]


@inline
def note(log: Log, values: Floats, t: int, update: tuple[float, ...]) -> int:
    """Log an update. Returns its row in `log.values`, which is negative if it has none."""
    for column in range(len(update)):
        log.updates[t, column] = update[column]
    row = t - len(log.updates) + len(log.values)
    if row >= 0:
        for s in range(log.values.shape[1]):
            log.values[row, s] = values[s, 0]
    return row
