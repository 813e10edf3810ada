"""Where agents go: the census of greedy routes over runs, and one run as it learns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.jobs import MAX_RUNS
from rlcore.engine.training import new_log
from rlcore.experiments.control import Training
from rlcore.experiments.fates import Fate, judge, routes_and_fates
from rlcore.experiments.trainer import Session, Trainer, require_room
from rlcore.frames import tidy
from rlcore.methods.agent import Agent
from rlcore.worlds.grid import Route
from rlcore.worlds.models import MDPLike

__all__ = ["Census", "Fate", "Snapshots", "Walk", "take_census", "watch"]

MAX_SNAPSHOTS = 1000


@dataclass(frozen=True, eq=False)
class Census:
    """The final greedy policies of all runs."""

    shares: dict[Fate, float]  # the commonest first
    run: int  # a typical run: it has the commonest route of the commonest fate, and a middling return among those
    route: Route  # where moves can slip, the likeliest way to the goal
    returns: Floats  # (runs,): exact, and −inf unless the policy is sure to end
    goal_chances: Floats  # (runs,): exact, of ending at a goal rather than in a hole; 0 unless it is sure to end

    @property
    def fate(self) -> Fate:
        return next(iter(self.shares))


def take_census(training: Training) -> Census:
    verdicts = judge(training.grid, training.q)
    routes, fates = routes_and_fates(training.grid, verdicts)
    shares = {fate: count / len(fates) for fate, count in Counter(fates).most_common()}
    runs = [run for run, fate in enumerate(fates) if fate == next(iter(shares))]
    route = Counter(routes[run] for run in runs).most_common(1)[0][0]
    alike = np.array([run for run in runs if routes[run] == route])
    returns = verdicts.returns[alike]
    typical = alike[np.argmax(returns == np.sort(returns)[len(alike) // 2])]
    return Census(shares, int(typical), route, verdicts.returns, verdicts.goal_chances)


@dataclass(frozen=True, eq=False)
class Walk:
    """One episode as it was really walked, with an item for each step."""

    cells: Ints  # where the step began
    actions: Ints
    explored: Flags  # the action was picked at random, which may still pick the greedy one
    landings: Ints  # where it led, be it cliff, a hole or a goal. Without a map, n_states stands for the end
    falls: Flags
    total: float  # the episode's return
    cut: bool

    def __len__(self) -> int:
        return len(self.cells)

    def to_frame(self) -> pd.DataFrame:
        steps = {"cell": self.cells, "action": self.actions, "explored": self.explored}
        return tidy(("step",), **steps, landing=self.landings, fall=self.falls)


@dataclass(frozen=True, eq=False)
class Snapshots:
    """One run, at several points of its training."""

    agent: Agent
    run: int
    episodes: Ints  # (snapshots,): how many had been played
    q: Floats  # (snapshots, cells, actions)
    visits: Floats  # (snapshots, cells): moves made from each cell so far
    falls: Floats  # (snapshots, cells): falls into each cell so far
    routes: list[Route]
    fates: list[Fate]
    greedy_returns: Floats  # (snapshots,): exact, and −inf unless the policy is sure to end
    walks: list[Walk]  # the episode that had just been played; it has no steps before the first

    def to_frame(self) -> pd.DataFrame:
        by_cell = {"cell_visits": self.visits[..., None], "cell_falls": self.falls[..., None]}
        frame = tidy(("snapshot", "cell", "action"), episodes=self.episodes[:, None, None], q=self.q, **by_cell)
        return frame[frame["q"] != -np.inf].reset_index(drop=True).assign(agent=self.agent.name, run=self.run)


def watch(
    grid: MDPLike,
    agent: Agent,
    run: int = 0,
    episodes: int = 500,
    seed: int = 0,
    snapshots: int = 16,
    checkpoints: Iterable[int] | None = None,
) -> Snapshots:
    """Run `run` of `control` again. Snapshots are closest together early on, or after the given episode counts."""
    trainer, run = Trainer(grid, agent, 1, episodes, seed), checks.whole("run", run, 0, MAX_RUNS - 1)
    if checkpoints is None:
        snapshots = checks.whole("snapshots", snapshots, 2, MAX_SNAPSHOTS)
        spaced = np.rint(np.geomspace(trainer.episodes, 1, snapshots - 1)[::-1]).astype(np.int64)
        checkpoints = [0, *np.maximum(spaced, np.arange(1, snapshots)).clip(max=trainer.episodes)]
    stops, mdp = checks.checkpoints(checkpoints, 0, trainer.episodes), trainer.mdp
    checks.whole("the number of checkpoints", len(stops), 1, MAX_SNAPSHOTS)
    require_room([trainer], numbers=len(stops) * (trainer.pairs + agent.max_steps // 2), evaluations=len(stops))

    session = Session(trainer, run, trainer.spaced(1), new_log(1, 1), count=True)
    landings = mdp.dynamics.successors.astype(np.int64) if mdp.marks is None else mdp.marks.landings
    n, played, counts = mdp.n_states, session.episode, session.journal.counts
    q, visits, falls, walks = np.empty((len(stops), *mdp.legal.shape)), [], [], []
    for k, stop in enumerate(stops.tolist()):
        session.train(stop)
        q[k] = session.memory.values()
        happened = np.flatnonzero(counts)
        visits.append(np.bincount(mdp.sources[happened] // mdp.n_actions, counts[happened], n))
        fell = happened[played.is_fall[happened]]
        falls.append(np.bincount(landings[fell], counts[fell], n))
        outcomes = played.outcomes[: played.now.t]
        cells, actions = np.divmod(mdp.sources[outcomes], mdp.n_actions)
        explored, cut = played.explored[: len(outcomes)].copy(), stop > 0 and bool(session.journal.log.cut[0, 0])
        fall, total = played.is_fall[outcomes], float(played.now.total)
        walks.append(Walk(cells, actions, explored, landings[outcomes], fall, total, cut))
    verdicts = judge(grid, q)
    by_cell = np.array(visits, float), np.array(falls, float)
    return Snapshots(agent, run, stops, q, *by_cell, *routes_and_fates(grid, verdicts), verdicts.returns, walks)
