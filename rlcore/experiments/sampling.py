"""The episodes of an experiment. Episode k of run r depends only on the chain, the seed, r and k."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.jobs import MAX_EPISODES, MAX_RUNS, TooLargeError, in_blocks, require_size, supervised
from rlcore.engine.lanes import new_lanes
from rlcore.engine.playing import play
from rlcore.engine.rules import NO_SCORES, Scores, apply_rule
from rlcore.engine.tape import Tape
from rlcore.engine.task import Task
from rlcore.experiments.scoring import Weighting, Yardstick
from rlcore.methods.method import Method
from rlcore.worlds.chain import STRETCH_STEPS
from rlcore.worlds.episode import MAX_EPISODE_STEPS, Episode
from rlcore.worlds.models import ChainLike, as_chain

_UNCUT = 2**62
_NUMBERS_PER_STEP = 4
_OUTCOMES_IN_CACHE = 100_000  # the processor's. Draws from a larger table wait for memory

T = TypeVar("T")


class Experiment:
    """Checked settings, and the means to sample their runs and learn from them a block at a time.

    A learner keeps a value for each label. Unless the chain is `seen_as` something, each state is its own label.
    """

    def __init__(
        self,
        walk: ChainLike,
        runs: int,
        episodes: int,
        initial: ArrayLike,
        seed: int,
        max_steps: int | None = None,
        checkpoints: Iterable[int] | None = None,
        weighting: Weighting = "uniform",
    ) -> None:
        self.chain = chain = as_chain(walk)
        self.runs = checks.whole("runs", runs, 1, MAX_RUNS)
        self.episodes = checks.whole("episodes", episodes, 1, MAX_EPISODES)
        self.seed = checks.whole("seed", seed, 0, checks.MAX_SEED)
        if max_steps is None:
            self.max_steps = STRETCH_STEPS if chain.continuing else _UNCUT
        else:
            self.max_steps = checks.whole("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
        self.steps_per_run = self.episodes * min(chain.episode_length(), self.max_steps)

        self._chosen = None if checkpoints is None else checks.checkpoints(checkpoints, 0, self.episodes)
        self.n_checkpoints = self.episodes + 1 if self._chosen is None else len(self._chosen)
        self.yardstick = Yardstick.of(chain, weighting)
        labels = self._labels = np.append(self.yardstick.labels, chain.n_labels).astype(np.uint32)

        def moves() -> tuple[Ints, Ints]:
            return labels[chain.sources], labels[chain.dynamics.successors]

        initial = self.yardstick.per_label("initial", chain.first_values(initial))
        self.task = Task(initial, chain.gamma, moves, int(labels[chain.start]), chain.labels, chain.terminal)
        self._bound = chain.divergence_bound(self.task.initial)

    @cached_property
    def checkpoints(self) -> Ints:
        """The numbers of episodes after which values are scored."""
        return np.arange(self.n_checkpoints) if self._chosen is None else self._chosen

    @cached_property
    def _slots(self) -> Ints:
        slots = np.full(self.episodes + 1, -1)
        slots[self.checkpoints] = np.arange(self.n_checkpoints)
        return slots[1:]

    def work(self, passes: Sequence[Method]) -> float:
        """The work of sampling all runs and learning from them once with each method."""
        world = self.chain.dynamics
        sampling = (6 if len(world.noise) else 1) + len(world.successors) // _OUTCOMES_IN_CACHE
        per_step = sampling + sum(method.work_per_step(self.task) for method in passes)
        per_reading = sum(method.work_per_reading(self.task) for method in passes)
        return self.runs * (self.steps_per_run * per_step + self.n_checkpoints * per_reading)

    def check(self, passes: Sequence[Method], kept: float) -> None:
        """Refuse the job if a method does not suit it or it is too large. `kept` counts the numbers in its result."""
        for method in passes:
            if self.chain.ratios is not None and not method.uses_ratios:
                raise ValueError(
                    f"{method.name} cannot use importance-sampling ratios, so it cannot learn about one policy from "
                    "another's episodes. Use ImportanceSampling or NStepTD or, to see it go uncorrected, "
                    "run it on world.under(behaviour)."
                )
        one_run = self._numbers_per_run() + max((method.memory(self.task) for method in passes), default=0)
        require_size(work=self.work(passes), numbers=kept + one_run, reduce="runs, episodes or states")

    def _numbers_per_run(self) -> float:
        return _NUMBERS_PER_STEP * self.steps_per_run + self.n_checkpoints * self.task.n_states

    def over_runs(self, do: Callable[[range, Tape], T], passes: Sequence[Method]) -> Iterator[T]:
        size = {"work": self.work(passes), "numbers": self.runs * self._numbers_per_run()}
        # A rule in plain Python gains nothing from threads, and may keep state of its own.
        with supervised(threads=None if all(method.is_compiled for method in passes) else 1):
            yield from in_blocks(lambda block: do(block, self._as_seen(*self.sample(block))), self.runs, **size)

    def sample(self, block: range) -> tuple[Tape, Ints]:
        """The states that were really visited, and which of the chain's outcomes each step was."""
        world, carries_on = self.chain.dynamics, self.chain.carries_on
        bounds = np.zeros(len(block) * self.episodes + 1, np.int64)
        expected = len(block) * self.steps_per_run
        steps, room = int(1.25 * expected) + 1000, 0
        while steps > room:  # a second pass has the exact count
            if room:
                require_size(numbers=_NUMBERS_PER_STEP * (steps - expected), reduce="episodes, or set max_steps")
            room = steps
            (states, successors, outcomes), rewards = np.empty((3, room), np.uint32), np.empty(room)
            tape = Tape(states, successors, rewards, rewards[:0], bounds, len(block), self.episodes, 0)
            with np.errstate(over="ignore"):  # uncompiled, NumPy warns as the random stream wraps round
                steps, longest = play(world, tape, outcomes, carries_on, self.max_steps, self.seed, block[0])
        used = states[:steps], successors[:steps], rewards[:steps], rewards[:0]
        return Tape(*used, bounds, len(block), self.episodes, longest), outcomes[:steps]

    def _as_seen(self, tape: Tape, outcomes: Ints) -> Tape:
        if self.chain.ratios is not None:
            tape = tape._replace(ratios=self.chain.ratios.take(outcomes))
        if self.chain.labels is not None:
            tape = tape._replace(states=self._labels.take(tape.states), successors=self._labels.take(tape.successors))
        return tape

    def read_episode(self, tape: Tape, outcomes: Ints, index: int) -> Episode:
        steps = slice(*tape.bounds[index : index + 2])
        if (length := steps.stop - steps.start) > MAX_EPISODE_STEPS:
            raise TooLargeError(
                f"Episode {index} has {length:,} steps, and the limit is {MAX_EPISODE_STEPS:,}. "
                "Set max_steps to cut episodes off, or reduce the states."
            )
        last, actions = int(tape.successors[steps][-1]), self.chain.actions
        return Episode(
            tape.states[steps].tolist(),
            tape.rewards[steps].tolist(),
            cut_at=None if last == self.chain.n_states else last,
            actions=None if actions is None else actions[outcomes[steps]].tolist(),
        )

    def mean_errors(self, method: Method, alphas: Sequence[float], tape: Tape) -> Floats:
        """(runs, lanes): each run's RMS error, averaged over its episodes, at each step size."""
        return self._learn(method, alphas, tape, NO_SCORES.errors, NO_SCORES.history) / self.episodes

    def trace_run(self, method: Method, tape: Tape, errors: Floats, values: Floats) -> None:
        """Fill `errors`, (runs, checkpoints), and `values`, (runs, checkpoints, labels)."""
        if self.checkpoints[0] == 0:
            first = method.first_values(self.task)
            values[:, 0], errors[:, 0] = first, self.yardstick.error(first)
        if np.isinf(self._learn(method, (), tape, errors, values)[:, 0]).any():
            errors[np.logical_or.accumulate(np.isinf(errors), axis=1)] = np.inf

    def _learn(self, method: Method, alphas: Sequence[float], tape: Tape, errors: Floats, values: Floats) -> Floats:
        stick, bound = self.yardstick, self._bound if method.has_constant_step else np.inf
        totals = new_lanes(tape.runs)
        scores = Scores(self._slots, stick.truth, stick.weights, stick.floor, bound, totals, errors, values)
        apply_rule(method, self.task, tape, alphas=alphas, scores=scores)
        return totals


def sample_episodes(
    walk: ChainLike, episodes: int = 1, seed: int = 0, run: int = 0, max_steps: int | None = None
) -> list[Episode]:
    """The episodes that run `run` of `predict`, `compare` or `sweep` learns from.

    They hold their actions if the chain has any, and states rather than labels.
    """
    experiment, run = Experiment(walk, 1, episodes, 0.0, seed, max_steps), checks.whole("run", run, 0, MAX_RUNS - 1)
    experiment.check((), kept=6 * experiment.steps_per_run)
    sampled = experiment.sample(range(run, run + 1))
    return [experiment.read_episode(*sampled, index) for index in range(experiment.episodes)]


def episode_ratios(walk: ChainLike, episode: Episode) -> pd.DataFrame:
    """A row a step: its state, action and reward, its `ratio` π/b, and the `product` of the ratios so far."""
    chain, actions = as_chain(walk), checks.instance("episode", episode, Episode, "an Episode").actions
    if chain.actions is None or actions is None:
        raise ValueError("ratios need a chain from world.under(policy, behaviour), and an episode with actions")
    by_outcome = np.ones(len(chain.actions)) if chain.ratios is None else chain.ratios
    by_pair = dict(zip(zip(chain.sources.tolist(), chain.actions.tolist(), strict=True), by_outcome, strict=True))
    pairs = list(zip(episode.states, actions, strict=True))
    for state, action in pairs:
        if (state, action) not in by_pair:
            raise ValueError(f"the episode takes action {action} in state {state}, which the behaviour never does")
    ratios = np.array([by_pair[pair] for pair in pairs])
    columns = {"step": range(len(episode)), "state": [chain.state_names[state] for state in episode.states]}
    steps = {"action": actions, "reward": episode.rewards, "ratio": ratios, "product": ratios.cumprod()}
    return pd.DataFrame(columns | steps)
