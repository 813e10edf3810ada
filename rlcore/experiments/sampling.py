"""The episodes of an experiment. Episode k of run r depends only on the walk, the seed, r and k."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import MAX_EPISODES, MAX_RUNS, in_blocks, require_size
from rlcore.engine.lanes import new_table
from rlcore.engine.rules import NO_SCORES, apply_rule, work_per_step
from rlcore.engine.tape import Scores, Tape
from rlcore.engine.walks import sample_walk
from rlcore.methods.prediction import BatchTD, Method
from rlcore.worlds.episode import MAX_EPISODE_STEPS, Episode
from rlcore.worlds.walk import RandomWalk

STRETCH_STEPS = 100  # what stands for an episode on a continuing walk, unless max_steps is given
_UNCUT = 2**62

T = TypeVar("T")


class Experiment:
    """Checked settings, and the means to sample their runs and learn from them a block at a time."""

    def __init__(
        self,
        walk: RandomWalk,
        runs: int,
        episodes: int,
        initial: ArrayLike,
        seed: int,
        max_steps: int | None = None,
        start: int | None = None,
    ) -> None:
        self.walk = checks.instance("walk", walk, RandomWalk, "a RandomWalk")
        self.runs = checks.whole("runs", runs, 1, MAX_RUNS)
        self.episodes = checks.whole("episodes", episodes, 1, MAX_EPISODES)
        self.initial = checks.per_state("initial", initial, walk.n_states)
        self.seed = checks.whole("seed", seed, 0, checks.MAX_SEED)
        self.start = walk.start if start is None else checks.whole("state", start, 0, walk.n_states - 1)
        if max_steps is None:
            self.max_steps = STRETCH_STEPS if walk.continuing else _UNCUT
        else:
            self.max_steps = checks.whole("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
        self.steps_per_run = self.episodes * min(float(walk.expected_steps()[self.start]), self.max_steps)
        self.truth = walk.true_values()
        self.bound = walk.divergence_bound(self.initial)
        self._successors, self._rewards, _ = walk.moves()

    def work(self, passes: Sequence[Method]) -> float:
        """The work of sampling all runs and learning from them once with each method."""
        walk = self.walk
        per_step = sum(work_per_step(method, walk.gamma, walk.n_states) for method in passes)
        per_state = sum(4 if isinstance(method, BatchTD) else 0.5 for method in passes)
        sampling = 6 if walk.reward_noise else 1
        return self.runs * (self.steps_per_run * (sampling + per_step) + self.episodes * walk.n_states * per_state)

    def require_size(self, passes: Sequence[Method], kept: float) -> None:
        """Refuse the job if it is too large. `kept` counts the numbers in its result."""
        one_run = 4 * self.steps_per_run + self.episodes * self.walk.n_states
        require_size(work=self.work(passes), numbers=kept + one_run, reduce="runs, episodes or states")

    def over_runs(self, do: Callable[[range, Tape], T], passes: Sequence[Method]) -> Iterator[T]:
        numbers = self.runs * (3 * self.steps_per_run + self.episodes * self.walk.n_states)
        work = self.work(passes)
        return in_blocks(lambda block: do(block, self.sample(block)), self.runs, work=work, numbers=numbers)

    def sample(self, block: range) -> Tape:
        walk, bounds = self.walk, np.zeros(len(block) * self.episodes + 1, np.int64)
        settings = (walk.p_right, walk.reward_noise, self.start, walk.continuing, self.max_steps, self.seed)
        steps, room = int(1.25 * len(block) * self.steps_per_run) + 1000, 0
        while steps > room:  # a second pass has the exact count
            room = steps
            columns = np.empty(room, np.uint32), np.empty(room, np.uint32), np.empty(room)
            tape = Tape(*columns, bounds, len(block), self.episodes)
            steps = sample_walk(tape, self._successors, self._rewards, *settings, block.start)
        return tape._replace(states=columns[0][:steps], successors=columns[1][:steps], rewards=columns[2][:steps])

    def mean_errors(self, method: Method, alphas: Sequence[float], tape: Tape) -> Floats:
        """(runs, lanes): each run's RMS error, averaged over its episodes, at each step size."""
        return self._learn(method, alphas, tape, NO_SCORES.errors, NO_SCORES.history) / self.episodes

    def trace_run(self, method: Method, tape: Tape, errors: Floats, values: Floats) -> None:
        """Fill `errors`, (runs, episodes + 1), and `values`, (runs, episodes + 1, n_states)."""
        values[:, 0], errors[:, 0] = self.initial, np.sqrt(np.mean((self.initial - self.truth) ** 2))
        if np.isinf(self._learn(method, (), tape, errors, values)[:, 0]).any():
            errors[np.logical_or.accumulate(np.isinf(errors), axis=1)] = np.inf

    def _learn(self, method: Method, alphas: Sequence[float], tape: Tape, errors: Floats, values: Floats) -> Floats:
        scores = Scores(self.truth, self.bound, new_table(tape.runs), errors, values)
        apply_rule(method, tape, self.initial, self.walk.gamma, alphas=alphas, scores=scores, restart=self.walk.start)
        return scores.totals


def sample_episodes(
    walk: RandomWalk, episodes: int = 1, seed: int = 0, run: int = 0, max_steps: int | None = None
) -> list[Episode]:
    """The episodes that run `run` of `predict`, `compare` or `sweep` learns from."""
    experiment, run = Experiment(walk, 1, episodes, 0.0, seed, max_steps), checks.whole("run", run, 0, MAX_RUNS - 1)
    experiment.require_size((), kept=6 * experiment.steps_per_run)
    tape = experiment.sample(range(run, run + 1))
    return [read_episode(tape, index, walk.n_states) for index in range(tape.episodes)]


def read_episode(tape: Tape, index: int, terminal: int) -> Episode:
    steps = slice(*tape.bounds[index : index + 2])
    last = int(tape.successors[steps][-1])
    return Episode(tape.states[steps].tolist(), tape.rewards[steps].tolist(), None if last == terminal else last)
