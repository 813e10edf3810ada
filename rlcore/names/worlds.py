from rlcore.exact.limits import limit_values
from rlcore.exact.moments import exact_moments
from rlcore.exact.policies import epsilon_greedy
from rlcore.exact.variance import return_variance
from rlcore.worlds.blackjack import Blackjack
from rlcore.worlds.chain import Chain
from rlcore.worlds.examples import crossing_paths, jumping_walk, maximisation_bias, one_state_loop
from rlcore.worlds.grid import Grid
from rlcore.worlds.mdp import MDP
from rlcore.worlds.walk import RandomWalk

__all__ = [
    "MDP",
    "Blackjack",
    "Chain",
    "Grid",
    "RandomWalk",
    "crossing_paths",
    "epsilon_greedy",
    "exact_moments",
    "jumping_walk",
    "limit_values",
    "maximisation_bias",
    "one_state_loop",
    "return_variance",
]
