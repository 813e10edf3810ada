"""What becomes of greedy policies: their exact returns, whether they arrive, and by which way."""

import heapq
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.exact.policies import greedy_policy, policy_returns
from rlcore.reading.maps import CLIFF, GOAL, HOLE
from rlcore.worlds.grid import Grid, Route
from rlcore.worlds.mdp import MDP
from rlcore.worlds.models import MDPLike, as_mdp


class Fate(NamedTuple):
    """A kind of route. `steps` is None if there is no one route: the policy wanders through ties, or has no grid."""

    arrives: bool
    steps: int | None


class Verdicts(NamedTuple):
    """On some greedy policies. One arrives if it is sure to end, and more often at a goal than in a hole."""

    policies: Ints  # (..., states): each state's set of greedy actions
    returns: Floats  # exact, and −inf unless the policy is sure to end
    goal_chances: Floats  # exact, and 0 unless it is sure to end

    @property
    def arrives(self) -> Flags:
        return self.goal_chances > 0.5


def judge(world: MDPLike, q: Floats) -> Verdicts:
    """From Q of shape (..., states, actions)."""
    mdp = as_mdp(world)
    policies = greedy_policy(q, mdp.legal)
    returns = policy_returns(mdp, policies)
    marks, ends = mdp.marks, mdp.dynamics.successors == mdp.n_states
    if marks is not None and (marks.falls & ends).any():  # without a hole, every ending is at a goal
        return Verdicts(policies, returns, policy_returns(_paying(mdp, marks.goals), policies).clip(0, 1))
    return Verdicts(policies, returns, np.isfinite(returns).astype(float))


def _paying(mdp: MDP, rewards: Flags) -> MDP:
    return MDP.from_dynamics(mdp.dynamics._replace(rewards=rewards.astype(float)), 1.0, mdp.state_names)


def routes_and_fates(world: MDPLike, verdicts: Verdicts) -> tuple[list[Route], list[Fate]]:
    """For a row of policies. Only a grid's routes have cells."""
    policies, arrivals = verdicts.policies.tolist(), verdicts.arrives.tolist()
    if not isinstance(world, Grid):
        return [Route((), arrives) for arrives in arrivals], [Fate(arrives, None) for arrives in arrivals]
    routes, fates = [], []
    for policy, arrives in zip(policies, arrivals, strict=True):
        route = _likeliest_route(world, policy) if world.slip and arrives else world.route(policy)
        routes.append(route)
        fates.append(Fate(arrives, len(route.cells) - 1 if arrives else None))
    tied = [k for k, route in enumerate(routes) if any(policies[k][cell].bit_count() > 1 for cell in route.cells[:-1])]
    if tied:  # ties between equally short ways do no harm
        mdp = world.mdp
        lengths = policy_returns(_paying(mdp, np.ones(len(mdp.sources), bool)), verdicts.policies[tied])
        for k, length in zip(tied, lengths, strict=True):
            if not math.isclose(length, len(routes[k].cells) - 1):
                fates[k] = Fate(arrivals[k], None)
    return routes, fates


def _likeliest_route(grid: Grid, policy: list[int]) -> Route:
    """Of a policy that arrives. On ice the best move may be into a wall, so as to slip along it."""
    moves, tiles, came_from = _moves(grid), grid.tiles, dict[int, int]()
    frontier = [(0.0, grid.start, grid.start)]
    while tiles[(nearest := heapq.heappop(frontier))[1]] != GOAL:
        cost, cell, previous = nearest
        if cell not in came_from:
            came_from[cell] = previous
            for action, landing, surprise in moves[cell]:
                if policy[cell] >> action & 1 and landing not in came_from:
                    heapq.heappush(frontier, (cost + surprise, landing, cell))
    cells = [nearest[1], nearest[2]]
    while cells[-1] != grid.start:
        cells.append(came_from[cells[-1]])
    return Route(tuple(reversed(cells)), reaches_goal=True)


@lru_cache(maxsize=8)
def _moves(grid: Grid) -> list[list[tuple[int, int, float]]]:
    """For each cell, its moves that are no fall: the action, where it lands, and −log of the chance of that."""
    mdp, tiles = grid.mdp, grid.tiles
    moves: list[list[tuple[int, int, float]]] = [[] for _ in tiles]
    columns = mdp.sources, grid.outcome_cells(), -np.log(mdp.dynamics.probabilities)
    for row, landing, surprise in zip(*(column.tolist() for column in columns), strict=True):
        if tiles[landing] not in CLIFF + HOLE:
            moves[row // mdp.n_actions].append((row % mdp.n_actions, landing, surprise))
    return moves
