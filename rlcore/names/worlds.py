from rlcore.exact.moments import exact_moments
from rlcore.exact.planning import epsilon_greedy
from rlcore.worlds.chain import Chain
from rlcore.worlds.grid import Grid
from rlcore.worlds.mdp import MDP
from rlcore.worlds.walk import RandomWalk

__all__ = ["MDP", "Chain", "Grid", "RandomWalk", "epsilon_greedy", "exact_moments"]
