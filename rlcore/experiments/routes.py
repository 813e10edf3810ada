"""Where greedy policies lead: the census over runs, and one run as it learns."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.jobs import MAX_RUNS
from rlcore.exact.planning import greedy_policy, policy_returns
from rlcore.experiments.control import Trainer, Training, require_room
from rlcore.frames import tidy
from rlcore.methods.agents import Agent
from rlcore.worlds.grid import FALL_REWARD, STEP_REWARD, Grid, Route


class Fate(NamedTuple):
    """A kind of route. `steps` is None for a policy that arrives only by chance, through ties or slips."""

    arrives: bool
    steps: int | None


def _fate(grid: Grid, policy: list[int], route: Route, expected_return: float) -> Fate:
    if not (math.isfinite(expected_return) and route.reaches_goal):
        return Fate(math.isfinite(expected_return), None)
    steps = len(route.cells) - 1
    has_ties = any(policy[cell].bit_count() > 1 for cell in route.cells[:-1])
    # Ties between equally short ways do no harm.
    return Fate(True, None if has_ties and not math.isclose(expected_return, STEP_REWARD * steps) else steps)


def _fates(grid: Grid, q: Floats) -> tuple[list[Route], list[Fate], Floats]:
    policies = greedy_policy(q)
    returns, listed = policy_returns(grid, policies), policies.tolist()
    routes = [grid.route(policy) for policy in listed]
    return routes, [_fate(grid, *each) for each in zip(listed, routes, returns.tolist(), strict=True)], returns


@dataclass(frozen=True, eq=False)
class Census:
    """The final greedy policies of all runs."""

    shares: dict[Fate, float]  # the commonest first
    run: int  # a typical run: it has the commonest route of the commonest fate
    route: Route
    returns: Floats  # (runs,): exact, and −inf unless the policy is sure to arrive

    @property
    def fate(self) -> Fate:
        return next(iter(self.shares))


def take_census(training: Training) -> Census:
    routes, fates, returns = _fates(training.grid, training.q)
    shares = {fate: count / len(fates) for fate, count in Counter(fates).most_common()}
    runs = [run for run, fate in enumerate(fates) if fate == next(iter(shares))]
    popularity = Counter(routes[run] for run in runs)
    typical = max(runs, key=lambda run: popularity[routes[run]])
    return Census(shares, typical, routes[typical], returns)


@dataclass(frozen=True, eq=False)
class Snapshots:
    """One run, at several points of its training."""

    agent: Agent
    run: int
    episodes: Ints  # (snapshots,), from 0 to the last
    q: Floats  # (snapshots, cells, 4)
    visits: Floats  # (snapshots, cells): moves made from each cell so far
    falls: Floats  # (snapshots, cells): falls into each cell so far
    routes: list[Route]
    fates: list[Fate]

    def to_frame(self) -> pd.DataFrame:
        by_cell = {"cell_visits": self.visits[..., None], "cell_falls": self.falls[..., None]}
        frame = tidy(("snapshot", "cell", "action"), episodes=self.episodes[:, None, None], q=self.q, **by_cell)
        return frame.assign(agent=self.agent.name, run=self.run)


def watch(grid: Grid, agent: Agent, run: int = 0, episodes: int = 500, seed: int = 0, snapshots: int = 16) -> Snapshots:
    """Run `run` of `control` again, with snapshots that are closest together early on."""
    trainer, run = Trainer(grid, agent, 1, episodes, seed), checks.whole("run", run, 0, MAX_RUNS - 1)
    snapshots = checks.whole("snapshots", snapshots, 2, 1000)
    require_room([trainer], evaluations=snapshots)
    spaced = np.rint(np.geomspace(trainer.episodes, 1, snapshots - 1)[::-1]).astype(np.int64)
    checkpoints = np.unique([0, *np.maximum(spaced, np.arange(1, snapshots)).clip(max=trainer.episodes)])
    outcome = trainer.train(range(run, run + 1), checkpoints)
    q, moves = outcome.q[0].reshape(len(checkpoints), -1, 4), outcome.moves[0].astype(float)
    fell = grid.model().rewards == FALL_REWARD
    falls = np.array([np.bincount(grid.landings(), made * fell, grid.n_cells) for made in moves], dtype=float)
    routes, fates, _ = _fates(grid, q)
    return Snapshots(agent, run, checkpoints, q, moves.reshape(q.shape).sum(axis=2), falls, routes, fates)
