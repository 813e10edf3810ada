"""From whatever world a user passes to its model."""

from typing import TypeAlias

from rlcore import checks
from rlcore.worlds.chain import Chain
from rlcore.worlds.grid import Grid
from rlcore.worlds.mdp import MDP
from rlcore.worlds.walk import RandomWalk

ChainLike: TypeAlias = Chain | RandomWalk
MDPLike: TypeAlias = MDP | Grid


def as_chain(world: ChainLike, name: str = "walk") -> Chain:
    checks.instance(name, world, ChainLike, "a RandomWalk or a Chain, such as world.under(policy)")
    return world if isinstance(world, Chain) else world.chain


def as_mdp(world: MDPLike, name: str = "grid") -> MDP:
    checks.instance(name, world, MDPLike, "a Grid or an MDP, such as RandomWalk().mdp")
    return world if isinstance(world, MDP) else world.mdp
