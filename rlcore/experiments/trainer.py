"""Setting an agent to work in a world: the checks, the size of the job, and the arrays that its kernel needs."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from rlcore import checks
from rlcore.arrays import Flags, Ints
from rlcore.engine.action_values import Table, new_table
from rlcore.engine.experience import NOW, Played
from rlcore.engine.jobs import MAX_EPISODES, MAX_RUNS, WORK_BETWEEN_PAUSES, pause, require_size
from rlcore.engine.memory import Memory
from rlcore.engine.records import new_records
from rlcore.engine.training import Journal, Log, Schedule, trainer_for
from rlcore.methods.agent import Agent
from rlcore.methods.rule import Learner
from rlcore.worlds.grid import Grid
from rlcore.worlds.mdp import MDP
from rlcore.worlds.models import MDPLike, as_mdp

# How long episodes will be is not known beforehand, so size limits assume this share of the cap.
_ASSUMED_SHARE_OF_CAP = 0.1
_SHORT_EPISODE = 30


class Trainer:
    """Checked settings for some runs of one agent."""

    def __init__(self, world: MDPLike, agent: Agent, runs: int, episodes: int, seed: int) -> None:
        self.world, self.mdp = world, as_mdp(world)
        expected = "an agent, such as Sarsa() or QLearning()"
        if isinstance(agent, Learner) and not isinstance(agent, Agent):
            raise ValueError(f"agent must be {expected}. {agent.name} predicts values, and does not choose actions.")
        self.agent = checks.instance("agent", agent, Agent, expected)
        self.runs = checks.whole("runs", runs, 1, MAX_RUNS)
        self.episodes = checks.whole("episodes", episodes, 1, MAX_EPISODES)
        self.seed = checks.whole("seed", seed, 0, checks.MAX_SEED)
        self.pairs = self.mdp.legal.size

    @cached_property
    def setting(self) -> "Setting":
        initial = self.agent.initial
        return _grid_setting(self.world, initial) if isinstance(self.world, Grid) else _setting(self.mdp, initial)

    @cached_property
    def _length(self) -> float:
        length = _ASSUMED_SHARE_OF_CAP * self.agent.max_steps
        return _at_most(length, self.world) if isinstance(self.world, MDP) else length

    def work(self, evaluations: int = 0) -> float:
        evaluation = 4.0
        if evaluations and not self.mdp.dynamics.certain:  # a policy reaches most states, and solving fills in links
            evaluation += _span(self.mdp) ** 2 / 8
        steps = self.episodes * (1 + self._length) * self.agent.work_per_step()
        return self.runs * (steps + self.pairs + evaluations * evaluation * self.mdp.n_states)

    def numbers(self, episodes: int | None = None, tables: int = 1) -> int:
        """How many a result holds if it keeps this many episodes, or all, and this many tables for each run."""
        return self.runs * (2 * (episodes or self.episodes) + tables * self.pairs)

    def spaced(self, count: int) -> Ints:
        """Up to `count` evenly spaced episode counts, ending with the last."""
        count = min(count, self.episodes)
        return np.ceil(np.arange(1, count + 1) * (self.episodes / max(count, 1))).astype(int).clip(max=self.episodes)


def _at_most(length: float, mdp: MDP) -> float:
    """A guess at an episode's length, cut down if the world has no loops and soon ends, as a card game does."""
    lasts, firsts = np.arange(mdp.n_states + 1) < mdp.n_states, mdp.dynamics.first[: -1 : mdp.n_actions]
    for steps in range(1, min(int(length), _SHORT_EPISODE)):
        lasts_longer = np.logical_or.reduceat(lasts[mdp.dynamics.successors], firsts)
        if not lasts_longer.any():
            return steps
        if np.array_equal(lasts_longer, lasts[:-1]):
            break
        lasts[:-1] = lasts_longer
    return length


def _span(mdp: MDP) -> int:
    """The longest jump between states' numbers. Ending and going back to the start cost the solver nothing."""
    to = mdp.dynamics.successors
    return int(np.abs(to - mdp.sources // mdp.n_actions).max(where=(to != mdp.n_states) & (to != mdp.start), initial=0))


class Setting(NamedTuple):
    """What training reads of a world, besides its dynamics."""

    is_fall: Flags  # (outcomes,)
    actions: Ints  # (outcomes,) uint8
    anywhere: Ints  # uint32: the states of an exploring start
    blank: Table


@lru_cache(maxsize=8)
def _grid_setting(grid: Grid, initial: float) -> Setting:
    """Nobody can start in a wall."""
    anywhere = np.flatnonzero(grid.mdp.reachable).astype(np.uint32)
    return _setting(grid.mdp, initial)._replace(anywhere=anywhere)


def _setting(mdp: MDP, initial: float) -> Setting:
    actions = (mdp.sources % mdp.n_actions).astype(np.uint8)
    is_fall = np.zeros(len(actions), bool) if mdp.marks is None else mdp.marks.falls
    anywhere = np.flatnonzero(~mdp.terminal | mdp.terminal.all()).astype(np.uint32)
    return Setting(is_fall, actions, anywhere, new_table(mdp.legal, np.where(mdp.terminal[:, None], 0.0, initial)))


class Session:
    """A block of runs in training. It can be stopped after any episode, looked at, and carried on."""

    def __init__(self, trainer: Trainer, first_run: int, checkpoints: Ints, log: Log, count: bool = False) -> None:
        """There is a run for each row of the log. Q is kept at the checkpoints, and `count` counts the outcomes."""
        agent, mdp, setting = trainer.agent.with_default_gamma(trainer.mdp.gamma), trainer.mdp, trainer.setting
        self.memory, now = Memory(setting.blank, agent.max_steps), new_records(1, NOW)[0]
        now["end"] = agent.max_steps
        steps = np.empty(agent.max_steps, np.uint32), np.empty(agent.max_steps + 1, bool)
        self.episode = Played(now, mdp.dynamics, setting.is_fall, setting.anywhere, *steps)
        q = np.empty((len(log.cut), len(checkpoints), *mdp.legal.shape))
        counts = np.zeros(len(setting.actions) if count else 0, np.int64)
        self.journal = Journal(checkpoints, log, q, counts, setting.actions)
        self._agent, self._arguments, self._done = agent, agent.arguments(self.memory), 0
        self._schedule = Schedule(agent.epsilon, agent.epsilon_decay, trainer.seed, first_run)

    def train(self, episodes: int) -> None:
        """Go on until this many episodes have been played, over all the block's runs."""
        train, budget = trainer_for(self._agent.rule), int(WORK_BETWEEN_PAUSES / self._agent.work_per_step())
        arguments = self.episode, self._arguments, self.memory.q, self.memory.learned(), self._schedule, self.journal
        with np.errstate(over="ignore"):  # uncompiled, NumPy warns as the random stream wraps round
            self._done = train(*arguments, self._done, episodes, budget)
            while self._done < episodes:
                pause()
                self._done = train(*arguments, self._done, episodes, budget)


def require_room(trainers: Sequence[Trainer], *, numbers: float, evaluations: int = 0) -> None:
    """Refuse a job that is too large. Its results hold `numbers`, which are copied once as they are put together."""
    require_size(
        work=sum(trainer.work(evaluations) for trainer in trainers),
        numbers=2 * (numbers + evaluations * trainers[0].pairs),
        reduce="runs, episodes, agents or step cap",
    )
