"""A gridworld. Cells are numbered row by row, and the actions are up, right, down, left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.acting import ALL_ACTIONS, Model
from rlcore.exact import planning
from rlcore.reading.maps import CLIFF, GOAL, START, WALL, read_rows
from rlcore.worlds.mdp import MDP
from rlcore.worlds.tables import Outcomes, tabulate

STEP_REWARD = -1.0
FALL_REWARD = -100.0
ACTIONS = ("up", "right", "down", "left")
CLIFF_MAP = "............\n............\n............\nSCCCCCCCCCCG"


@dataclass(frozen=True)
class Grid:
    """Each step pays −1. A fall pays −100 and leads back to the start, and a goal ends the episode.

    A move into a wall or the edge stays put. With `slip`, a move goes to either side of the
    intended direction with probability slip / 2.
    """

    rows: Sequence[str]
    slip: float = 0.0
    step_reward = STEP_REWARD

    def __post_init__(self) -> None:
        rows = read_rows(self.rows if isinstance(self.rows, str) else "\n".join(self.rows))
        checks.settle(self, rows=rows, slip=checks.fraction("slip", self.slip))
        starts = [cell for cell, tile in enumerate(self.tiles) if tile == START]
        if not starts:
            raise ValueError("The map has no start. Mark one cell S.")
        if len(starts) > 1:
            places = " and at ".join(map(self.place, starts[:2]))
            raise ValueError(f"The map has several starts: there is an S at {places}. Keep one start.")
        if GOAL not in self.tiles:
            raise ValueError("The map has no goal. Mark a cell G.")
        if not self.route([ALL_ACTIONS] * self.n_cells).reaches_goal:
            raise ValueError(
                f"The goal at {self.place(self.tiles.index(GOAL))} is unreachable: "
                "walls or cliff block every way from the start."
            )

    @classmethod
    def from_text(cls, text: str, slip: float = 0.0) -> "Grid":
        """A row a line: . is free, # a wall, C cliff, S the start and G a goal."""
        return cls(checks.instance("text", text, str, "a string"), slip)

    @classmethod
    def cliff(cls, slip: float = 0.0) -> "Grid":
        """The 4 × 12 cliff of Sutton & Barto's Example 6.6."""
        return cls(CLIFF_MAP, slip)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def tiles(self) -> str:
        return "".join(self.rows)

    @property
    def n_cells(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def start(self) -> int:
        return self.tiles.index(START)

    def place(self, cell: int) -> str:
        row, column = divmod(cell, self.shape[1])
        return f"row {row + 1}, column {column + 1}"

    @property
    def mdp(self) -> MDP:
        return _mdp(self)

    def outcome_cells(self) -> Ints:
        """(outcomes,): the cell that each outcome of `mdp` steps onto, be it cliff or a goal."""
        turns = np.array([-1, 1, 0])[_turn_chances(self) > 0]
        return _landings(self).reshape(-1, 4)[:, (np.arange(4)[:, None] + turns) % 4].ravel()

    def outcome_falls(self) -> Flags:
        """(outcomes,): whether each outcome of `mdp` is a fall."""
        return np.array(list(self.tiles))[self.outcome_cells()] == CLIFF

    def landings(self) -> Ints:
        """(4 · n_cells,): the cell that each move steps onto, be it cliff or a goal."""
        return _landings(self).copy()

    def model(self) -> Model:
        landings = _landings(self)
        landed_on = np.array(list(self.tiles))[landings]
        successors = np.where(landed_on == GOAL, self.n_cells, np.where(landed_on == CLIFF, self.start, landings))
        rewards = np.where(landed_on == CLIFF, FALL_REWARD, STEP_REWARD)
        return Model(successors.astype(np.uint32), rewards, self.start, self.slip)

    def route(self, policy: Sequence[int]) -> "Route":
        """Where a policy, a set of actions for each cell, leads if nothing slips.

        That is its shortest way to a goal or, if it has none, the way to the farthest cell it reaches.
        """
        tiles, landings = self.tiles, _landings(self).tolist()
        ways: dict[int, tuple[int, ...]] = {self.start: (self.start,)}
        frontier = [self.start]
        for cell in frontier:
            for action in range(4):
                landing = landings[4 * cell + action]
                if policy[cell] >> action & 1 and landing not in ways:
                    ways[landing] = (*ways[cell], landing)
                    if tiles[landing] == GOAL:
                        return Route(ways[landing], reaches_goal=True)
                    if tiles[landing] != CLIFF:
                        frontier.append(landing)
        return Route(max(ways.values(), key=len), reaches_goal=False)

    def best_return(self, epsilon: float = 0.0) -> float:
        """The exact expected return from the start of the best ε-greedy policy."""
        return _best(self, checks.fraction("epsilon", epsilon))[0]

    def optimal_q_return(self, epsilon: float) -> float:
        """The exact return of acting ε-greedily on the optimal Q, which is where Q-learning ends up."""
        policy = _best(self, 0.0)[1]
        return float(planning.policy_returns(self, policy[None], checks.fraction("epsilon", epsilon))[0])


@dataclass(frozen=True)
class Route:
    cells: tuple[int, ...]
    reaches_goal: bool


_best = lru_cache(maxsize=256)(planning.best_policy)


@lru_cache(maxsize=64)
def _landings(grid: Grid) -> Ints:
    height, width = grid.shape
    cells = np.arange(grid.n_cells)[:, None]
    rows = np.clip(cells // width + [-1, 0, 1, 0], 0, height - 1)
    columns = np.clip(cells % width + [0, 1, 0, -1], 0, width - 1)
    targets = (rows * width + columns).astype(np.int64)
    return np.where(np.array(list(grid.tiles))[targets] == WALL, cells, targets).ravel()


def _turn_chances(grid: Grid) -> Floats:
    return np.array([grid.slip / 2, grid.slip / 2, 1 - grid.slip])


@lru_cache(maxsize=64)
def _mdp(grid: Grid) -> MDP:
    chances, cells = _turn_chances(grid), grid.outcome_cells()
    chances, landed_on = chances[chances > 0], np.array(list(grid.tiles))[cells]
    successors = np.where(landed_on == GOAL, grid.n_cells, np.where(landed_on == CLIFF, grid.start, cells))
    rewards = np.where(landed_on == CLIFF, FALL_REWARD, STEP_REWARD)
    outcomes = Outcomes(np.arange(len(cells)) // len(chances), np.resize(chances, len(cells)), successors, rewards)
    names = [grid.place(cell) for cell in range(grid.n_cells)]
    return MDP.from_dynamics(tabulate(outcomes, np.empty(0), 4, grid.start), 1.0, names)
