"""Training an agent many times on a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.acting import ALL_ACTIONS, Table
from rlcore.engine.agents import Memory
from rlcore.engine.fading import new_pair_traces
from rlcore.engine.jobs import MAX_EPISODES, MAX_RUNS, in_blocks, require_size
from rlcore.engine.training import TRAIN_BY_KIND, Outcome
from rlcore.exact.planning import greedy_policy, policy_returns
from rlcore.frames import tidy
from rlcore.methods.agents import Agent
from rlcore.worlds.grid import FALL_REWARD, STEP_REWARD, Grid

# How long episodes will be is not known beforehand, so size limits assume this share of the cap.
_ASSUMED_SHARE_OF_CAP = 0.1


class Trainer:
    """Checked settings, and the means to train any block of their runs."""

    def __init__(self, grid: Grid, agent: Agent, runs: int, episodes: int, seed: int) -> None:
        self.grid = checks.instance("grid", grid, Grid, "a Grid")
        self.agent = checks.instance("agent", agent, Agent, "an agent, such as Sarsa() or QLearning()")
        self.runs = checks.whole("runs", runs, 1, MAX_RUNS)
        self.episodes = checks.whole("episodes", episodes, 1, MAX_EPISODES)
        self.seed = checks.whole("seed", seed, 0, checks.MAX_SEED)
        self.pairs = 4 * grid.n_cells
        self.numbers = self.runs * (2 * self.episodes + self.pairs)
        self._model = grid.model()

    def work(self, evaluations: int = 0) -> float:
        steps = self.episodes * (1 + _ASSUMED_SHARE_OF_CAP * self.agent.max_steps)
        # With slip a policy reaches most cells, and solving for them fills in their links.
        evaluation = self.grid.n_cells * (self.grid.shape[1] ** 2 / 8 if self.grid.slip else 4)
        return self.runs * (steps * self.agent.work_per_step() + self.pairs + evaluations * evaluation)

    def train(self, block: range, checkpoints: Ints) -> Outcome:
        agent, runs, pairs = self.agent, len(block), self.pairs
        counts, last_seen, moves = np.empty((3, pairs), np.int64)
        path = np.empty(agent.max_steps + 1, np.uint32), np.empty(agent.max_steps + 1)
        by_episode, by_checkpoint = (runs, self.episodes), (runs, len(checkpoints), pairs)
        outcome = Outcome(
            np.empty(by_episode),
            np.empty(by_episode, np.int32),
            checkpoints,
            np.empty(by_checkpoint),
            np.empty(by_checkpoint, np.int64),
        )
        epsilons = agent.epsilon * agent.epsilon_decay ** np.arange(self.episodes, dtype=float)
        table = Table(np.zeros(pairs + 4), np.zeros(pairs // 4 + 1), np.full(pairs // 4 + 1, ALL_ACTIONS, np.uint8))
        rule = agent.rule()
        traces = new_pair_traces(pairs, rule.gamma * rule.lam, rule.max_steps)
        memory = Memory(table, moves, *path, counts, last_seen, traces)
        TRAIN_BY_KIND[rule.kind](self._model, rule, epsilons, self.seed, block.start, memory, outcome)
        return outcome

    def checkpoints(self, count: int) -> Ints:
        """Up to `count` evenly spaced episode counts, ending with the last."""
        return np.unique(np.ceil(np.linspace(0, self.episodes, count + 1)[1:]).astype(np.int64))


@dataclass(frozen=True, eq=False)
class Training:
    """Returns are plain sums of rewards, whatever the agent's γ."""

    grid: Grid
    agent: Agent
    returns: Floats  # (runs, episodes)
    lengths: Ints  # (runs, episodes)
    cut: Flags  # (runs, episodes): stopped by the step cap
    q: Floats  # (runs, cells, 4), at the end
    checkpoints: Ints  # (evaluations,): after how many episodes the greedy policy was evaluated
    greedy_returns: Floats  # (runs, evaluations): exact, and −inf unless the policy is sure to arrive

    @property
    def falls(self) -> Floats:
        """(runs, episodes)"""
        return np.abs((self.returns - STEP_REWARD * self.lengths) / (FALL_REWARD - STEP_REWARD))

    def to_frame(self) -> pd.DataFrame:
        """A row for each episode of each run, with episodes counted from 1."""
        greedy = np.full(self.returns.shape, np.nan)
        greedy[:, self.checkpoints - 1] = self.greedy_returns
        measures = {"return": self.returns, "length": self.lengths, "falls": self.falls, "cut": self.cut}
        frame = tidy(("run", "episode"), **measures, greedy_return=greedy)
        return frame.assign(episode=frame["episode"] + 1, agent=self.agent.name)


def control(
    grid: Grid, agent: Agent, runs: int = 50, episodes: int = 500, seed: int = 0, evaluations: int = 0
) -> Training:
    """Train the agent from scratch in each run, and evaluate its greedy policy `evaluations` times."""
    trainer = Trainer(grid, agent, runs, episodes, seed)
    evaluated = trainer.checkpoints(min(checks.whole("evaluations", evaluations, 0, MAX_EPISODES), trainer.episodes))
    checkpoints = evaluated if evaluations else trainer.checkpoints(1)
    require_room([trainer], evaluations=len(evaluated))

    def train_block(block: range) -> tuple[Floats, Ints, Floats, Floats]:
        outcome = trainer.train(block, checkpoints)
        q = outcome.q.reshape(len(block), len(checkpoints), -1, 4)
        greedy = policy_returns(grid, greedy_policy(q)) if evaluations else np.empty((len(block), 0))
        return outcome.returns, outcome.lengths, q[:, -1].copy(), greedy

    numbers = trainer.numbers + trainer.runs * len(checkpoints) * trainer.pairs
    blocks = in_blocks(train_block, trainer.runs, work=trainer.work(len(evaluated)), numbers=numbers)
    returns, lengths, q, greedy = map(np.concatenate, zip(*blocks, strict=True))
    return Training(grid, agent, returns, np.abs(lengths), lengths < 0, q, evaluated, greedy)


def require_room(trainers: Sequence[Trainer], *, evaluations: int = 0, kept: int | None = None) -> None:
    """Refuse a job that is too large. It holds the results of the first `kept` trainers, or all, at once."""
    require_size(
        work=sum(trainer.work(evaluations) for trainer in trainers),
        numbers=2 * (sum(trainer.numbers for trainer in trainers[:kept]) + evaluations * trainers[0].pairs),
        reduce="runs, episodes, agents or step cap",
    )
