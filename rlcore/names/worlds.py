from rlcore.exact.moments import exact_moments
from rlcore.exact.planning import epsilon_greedy
from rlcore.worlds.grid import Grid
from rlcore.worlds.walk import RandomWalk

__all__ = ["Grid", "RandomWalk", "epsilon_greedy", "exact_moments"]
