"""Training an agent many times in one world."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.charted import Charted
from rlcore.engine.jobs import MAX_EPISODES, in_blocks
from rlcore.engine.training import new_log
from rlcore.experiments.fates import judge
from rlcore.experiments.trainer import Session, Trainer, require_room
from rlcore.frames import finite, tidy
from rlcore.methods.agent import Agent
from rlcore.worlds.models import MDPLike, as_mdp

# Some runs take many times longer than others, so threads stay level only with smaller blocks than their work suggests.
_UNEVENNESS = 4


@dataclass(frozen=True, eq=False)
class Training(Charted):
    """Returns are plain sums of rewards, whatever the agent's γ. Q is −inf for an action that a state lacks."""

    grid: MDPLike
    agent: Agent
    episodes: Ints  # (episodes,): the episodes that were kept, counted from 1
    checkpoints: Ints  # (checkpoints,): after how many episodes the greedy policy was evaluated
    returns: Floats  # (runs, episodes)
    lengths: Ints  # (runs, episodes)
    falls: Ints  # (runs, episodes): from a map's cliff, or into its holes
    cut: Flags  # (runs, episodes): stopped by the step cap
    first_actions: Ints  # (runs, episodes)
    q: Floats  # (runs, states, actions), at the end
    checkpoint_q: Floats  # (runs, checkpoints, states, actions), if the checkpoints were chosen; otherwise it has none
    greedy_returns: Floats  # (runs, checkpoints): exact, and −inf unless the policy is sure to end
    arrives: Flags  # (runs, checkpoints): it is sure to end, and more often at a goal than in a hole

    def action_share(self, action: int) -> Floats:
        """(episodes,): the share of runs in which this is the episode's first action."""
        action = checks.whole("action", action, 0, as_mdp(self.grid).n_actions - 1)
        return (self.first_actions == action).mean(axis=0)

    def to_frame(self) -> pd.DataFrame:
        """A row for each episode of each run. A greedy policy that may never end has no `greedy_return`."""
        greedy, arrives = np.full((2, *self.returns.shape), np.nan)
        evaluated = np.searchsorted(self.episodes, self.checkpoints)
        greedy[:, evaluated] = finite(self.greedy_returns)
        arrives[:, evaluated] = self.arrives
        measures = {"return": self.returns, "length": self.lengths, "falls": self.falls, "cut": self.cut}
        extras = {"greedy_return": greedy, "arrives": arrives, "first_action": self.first_actions}
        return tidy(("run",), episode=self.episodes, **measures, **extras).assign(agent=self.agent.name)


def control(
    grid: MDPLike,
    agent: Agent,
    runs: int = 50,
    episodes: int = 500,
    seed: int = 0,
    evaluations: int = 0,
    checkpoints: Iterable[int] | None = None,
) -> Training:
    """Train the agent from scratch in each run, on a grid or any MDP.

    Its greedy policy is evaluated `evaluations` times, evenly spaced. Or give `checkpoints`, some episode counts:
    then only those episodes are kept, each with its Q and its evaluation, and training ends at the last.
    """
    trainer, every = Trainer(grid, agent, runs, episodes, seed), checkpoints is None
    evaluated = trainer.spaced(checks.whole("evaluations", evaluations, 0, MAX_EPISODES))
    if checkpoints is not None:
        if evaluations:
            raise ValueError("Give evaluations or checkpoints, not both: the policy is evaluated at each checkpoint")
        evaluated = checks.checkpoints(checkpoints, 1, trainer.episodes)
    stops = evaluated if len(evaluated) else trainer.spaced(1)
    kept = np.arange(1, trainer.episodes + 1) if every else stops
    require_room(
        [trainer], numbers=trainer.numbers(len(kept), 1 if every else 1 + len(kept)), evaluations=len(evaluated)
    )

    log = new_log(trainer.runs, len(kept))

    def train_block(block: range) -> tuple[Floats, Floats, Floats, Flags]:
        session = Session(trainer, block.start, stops, log.of_runs(block))
        session.train(len(block) * int(stops[-1]))
        q = session.journal.q
        tables = q[:, -1].copy(), q[:, :0].copy() if every else q
        if not len(evaluated):
            return *tables, np.empty((len(block), 0)), np.empty((len(block), 0), bool)
        verdicts = judge(grid, q)
        return *tables, verdicts.returns, verdicts.arrives

    numbers = trainer.numbers(len(kept), len(stops))
    blocks = in_blocks(train_block, trainer.runs, work=_UNEVENNESS * trainer.work(len(evaluated)), numbers=numbers)
    return Training(grid, agent, kept, evaluated, *log, *map(np.concatenate, zip(*blocks, strict=True)))
