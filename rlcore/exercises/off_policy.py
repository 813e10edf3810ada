"""Problems about learning from another policy's episodes, and about the cost of a max."""

import math
from random import Random
from types import SimpleNamespace as Numbers

import numpy as np

from rlcore.exercises import working as w
from rlcore.exercises.problem import Problem


def episode_ratio(rng: Random) -> Problem:
    policy, behaviour = w.pick(rng, (0.6, 0.75, 0.8, 0.9)), w.pick(rng, (0.2, 0.5))
    steps = w.picks(rng, ("right", "right", "left"), 3)
    chances = [(policy, behaviour) if step == "right" else (1 - policy, 1 - behaviour) for step in steps]
    ratios = [own / other for own, other in chances]
    slips = {"upside_down": 1 / math.prod(ratios), "last_ratio_only": ratios[-1], "added_ratios": sum(ratios)}
    return Problem(Numbers(policy=policy, behaviour=behaviour, steps=steps, chances=chances), math.prod(ratios), slips)


def weighted_estimate(rng: Random) -> Problem:
    ratios, returns = w.picks(rng, (0.5, 1, 2, 4), 3), w.picks(rng, (0, 1, 2, 4, 10), 3)
    slips = {"ordinary": float(np.mean(np.multiply(ratios, returns))), "uncorrected": float(np.mean(returns))}
    return Problem(Numbers(ratios=ratios, returns=returns), float(np.average(returns, weights=ratios)), slips)


def double_q_target(rng: Random) -> Problem:
    return double_q_problem(w.picks(rng, range(6), 2), w.picks(rng, range(6), 2), w.pick(rng, (-1, 0, 1)))


def double_q_problem(first: list[int], second: list[int], reward: int) -> Problem:
    """The first table is the one being updated."""
    picked = first.index(max(first))
    slips = {"own_max": reward + max(first), "other_max": reward + max(second)}
    numbers = Numbers(first=first, second=second, reward=reward, picked=picked)
    return Problem(numbers, reward + second[picked], slips, suitable=first[0] != first[1])
