"""A gridworld. Cells are numbered row by row, and the actions are up, right, down, left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.exact.graphs import steps_from
from rlcore.reading.maps import CLIFF, FREE, GOAL, HOLE, START, WALL, read_map
from rlcore.worlds.chain import Chain
from rlcore.worlds.mdp import MDP
from rlcore.worlds.tables import Marks, Outcomes, tabulate

STEP_REWARD = -1.0
FALL_REWARD = -100.0
MAX_WIND = 9
ACTIONS = ("up", "right", "down", "left")
CLIFF_MAP = "............\n............\n............\nSCCCCCCCCCCG"
WINDY_MAP = "..........\n" * 3 + "S......G..\n" + "..........\n" * 3 + "0001112210"
_TURNS = np.array([-1, 1, 0])  # a move's outcomes: to the left of, to the right of and along the intended direction


@dataclass(frozen=True)
class Grid:
    """A goal or a hole ends the episode, and pays its reward on top of the step's.

    A fall from the cliff pays −100 in all and leads back to the start. A move into a wall or the edge stays put. With
    `slip`, a move goes to either side of the intended direction with probability slip / 2. The `wind` of the column
    that a move leaves carries it that many cells further up, and only the cell where it lands counts.
    """

    rows: Sequence[str]
    slip: float = 0.0
    step_reward: float = STEP_REWARD
    goal_reward: float = 0.0
    hole_reward: float = FALL_REWARD
    wind: Sequence[int] = ()

    def __post_init__(self) -> None:
        lines = [self.rows] if isinstance(self.rows, str) else checks.some("rows", self.rows)
        reading = read_map("\n".join(checks.instance("each row", line, str, "a string") for line in lines))
        wind = tuple(
            checks.whole("wind", gust, 0, MAX_WIND) for gust in checks.instance("wind", self.wind, Iterable, "a list")
        )
        if wind and (reading.wind or len(wind) != reading.shape[1]):
            raise ValueError(f"wind must be {reading.shape[1]} numbers, one a column, for a map with no row of wind")
        wind = wind or reading.wind
        checks.settle(
            self,
            rows=reading.rows,
            slip=checks.fraction("slip", self.slip),
            step_reward=checks.number("step_reward", self.step_reward),
            goal_reward=checks.number("goal_reward", self.goal_reward),
            hole_reward=checks.number("hole_reward", self.hole_reward),
            wind=wind if any(wind) else (),
        )
        starts = [cell for cell, tile in enumerate(self.tiles) if tile == START]
        if not starts:
            raise ValueError("The map has no start. Mark one cell S.")
        if len(starts) > 1:
            places = " and at ".join(map(self.place, starts[:2]))
            raise ValueError(f"The map has several starts: there is an S at {places}. Keep one start.")
        if GOAL not in self.tiles:
            raise ValueError("The map has no goal. Mark a cell G.")
        if not self.route([0b1111] * self.n_cells).reaches_goal:
            causes = ["walls", *["holes"] * (HOLE in self.tiles), *["wind"] * bool(self.wind)]
            raise ValueError(
                f"The goal at {self.place(self.tiles.index(GOAL))} is unreachable: "
                f"{', '.join(causes)} or cliff block every way from the start."
            )

    @classmethod
    def from_text(
        cls,
        text: str,
        slip: float = 0.0,
        step_reward: float = STEP_REWARD,
        goal_reward: float = 0.0,
        hole_reward: float = FALL_REWARD,
    ) -> "Grid":
        """A row a line: . or F is free, # a wall, C cliff, H a hole, S the start and G a goal.

        A last row of digits is the wind.
        """
        return cls(checks.instance("text", text, str, "a string"), slip, step_reward, goal_reward, hole_reward)

    @classmethod
    def cliff(cls, slip: float = 0.0) -> "Grid":
        """The 4 × 12 cliff of Sutton & Barto's Example 6.6."""
        return _built_in(CLIFF_MAP, checks.fraction("slip", slip))

    @classmethod
    def windy(cls, slip: float = 0.0) -> "Grid":
        """The 7 × 10 windy gridworld of Sutton & Barto's Example 6.5."""
        return _built_in(WINDY_MAP, checks.fraction("slip", slip))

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
        """A state a cell. One that nobody can stand in, such as a wall, ends at once and is worth 0."""
        return _mdp(self)

    def outcome_cells(self) -> Ints:
        """(outcomes,): the cell that each outcome of `mdp` steps onto, be it cliff, a hole or a goal."""
        return _landings(self)[:, (np.arange(4)[:, None] + _TURNS[_turn_chances(self) > 0]) % 4].ravel()

    def outcome_falls(self) -> Flags:
        """(outcomes,): whether each outcome of `mdp` is a fall, from the cliff or into a hole."""
        return _holds(self, CLIFF + HOLE)[self.outcome_cells()]

    def route(self, policy: Sequence[int]) -> "Route":
        """Where a policy, a set of actions for each cell, leads if nothing slips.

        That is its shortest way to a goal or, if it has none, the way to the farthest cell it reaches.
        """
        tiles, landings = self.tiles, _landings(self).tolist()
        ways: dict[int, tuple[int, ...]] = {self.start: (self.start,)}
        frontier = [self.start]
        for cell in frontier:
            for action, landing in enumerate(landings[cell]):
                if policy[cell] >> action & 1 and landing not in ways:
                    ways[landing] = (*ways[cell], landing)
                    if tiles[landing] == GOAL:
                        return Route(ways[landing], reaches_goal=True)
                    if tiles[landing] == FREE:
                        frontier.append(landing)
        return Route(max(ways.values(), key=len), reaches_goal=False)

    def under(self, policy: ArrayLike, behaviour: ArrayLike | None = None) -> Chain:
        return self.mdp.under(policy, behaviour)

    def best_return(self, epsilon: float = 0.0) -> float:
        """The exact expected return from the start of the best ε-greedy policy."""
        return _best_return(self.mdp, checks.fraction("epsilon", epsilon))

    def optimal_q_return(self, epsilon: float) -> float:
        """The exact return of acting ε-greedily on the optimal Q, which is where Q-learning ends up."""
        return _optimal_q_return(self.mdp, checks.fraction("epsilon", epsilon))


@dataclass(frozen=True)
class Route:
    cells: tuple[int, ...]
    reaches_goal: bool


_built_in = lru_cache(maxsize=8)(Grid)
_best_return = lru_cache(maxsize=32)(MDP.best_return)
_optimal_q_return = lru_cache(maxsize=32)(MDP.optimal_q_return)


def _holds(grid: Grid, tiles: str) -> Flags:
    return np.array([tile in tiles for tile in grid.tiles])


def _turn_chances(grid: Grid) -> Floats:
    return np.array([grid.slip / 2, grid.slip / 2, 1 - grid.slip])


@lru_cache(maxsize=64)
def _landings(grid: Grid) -> Ints:
    """(n_cells, 4): where a move in each direction lands. It goes sideways first, then up or down a cell at a time."""
    width = grid.shape[1]
    blocked = np.pad(_holds(grid, WALL).reshape(grid.shape), 1, constant_values=True)
    rows, columns = np.divmod(np.arange(grid.n_cells)[:, None].repeat(4, axis=1), width)
    drop = np.array([-1, 0, 1, 0]) - np.array(grid.wind or [0] * width)[columns]
    sideways = np.array([0, 1, 0, -1])
    columns += sideways * ~blocked[1 + rows, 1 + columns + sideways]
    for done in range(np.abs(drop).max()):
        step = np.sign(drop) * (np.abs(drop) > done)
        rows += step * ~blocked[1 + rows + step, 1 + columns]
    return rows * width + columns


@lru_cache(maxsize=32)
def _mdp(grid: Grid) -> MDP:
    n, chances, landings = grid.n_cells, _turn_chances(grid), grid.outcome_cells()
    chances = chances[chances > 0]
    rows = np.arange(len(landings)) // len(chances)
    cells, (goal, hole, cliff) = rows // 4, (_holds(grid, tile)[landings] for tile in (GOAL, HOLE, CLIFF))
    successors = np.select([goal | hole, cliff], [n, grid.start], landings)
    rewards = np.where(cliff, FALL_REWARD, grid.step_reward + goal * grid.goal_reward + hole * grid.hole_reward)

    # A pocket that has neither a way in nor a way out is as good as a wall, and would make every policy endless.
    open_ = _holds(grid, FREE + START)[cells]
    way_in = steps_from(np.array([grid.start]), cells[open_], successors[open_], n)
    way_out = steps_from(np.array([n]), successors[open_], cells[open_], n)
    used = open_ & np.isfinite(np.minimum(way_in, way_out))[cells]
    outcomes = Outcomes(rows, np.resize(chances, len(rows)), np.where(used, successors, n), np.where(used, rewards, 0))
    names = [grid.place(cell) for cell in range(n)]
    marks = Marks(landings, goal, grid.outcome_falls())
    return MDP.from_dynamics(tabulate(outcomes, np.empty(0), 4, grid.start), 1.0, names, marks)
