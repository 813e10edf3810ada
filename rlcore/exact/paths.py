"""Summing a product of matrices over all the paths through a graph, by removing its states one at a time."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats

Arrow = tuple[int, int]


class Plan(NamedTuple):
    removals: list[tuple[int, list[int], list[int]]]  # a state, those that lead to it, and those that it leads to
    products: int  # of two matrices
    held: int  # the most matrices at once


def elimination_plan(arrows: set[Arrow], states: Iterable[int]) -> Plan:
    """Always remove the state that joins the fewest pairs, which on a walk works inwards from the ends."""
    left, removals, made, products, held = list(states), [], set[Arrow](), 0, 0

    def neighbours(state: int) -> tuple[int, list[int], list[int]]:
        before = sorted(tail for tail, head in arrows if head == state != tail)
        return state, before, sorted(head for tail, head in arrows if tail == state != head)

    while left:
        state, before, after = min(map(neighbours, left), key=lambda each: len(each[1]) * len(each[2]))
        removals.append((state, before, after))
        left.remove(state)
        made |= {*product(before, after)}
        products, held = (
            products + len(before) * (len(after) + 2),
            max(held, len(made) + 2 * len(before) + len(after) + 4),
        )
        arrows = {arrow for arrow in arrows | made if state not in arrow}
        made &= arrows
    return Plan(removals, products, held)


def sum_over_paths(plan: Plan, arrows: set[Arrow], matrix: Callable[[int, int], Floats]) -> dict[Arrow, Floats]:
    """For each pair of the states that remain, the sum over the paths between. Later steps multiply on the left."""
    unused, made = set(arrows), dict[Arrow, Floats]()

    def exists(arrow: Arrow) -> bool:
        return arrow in unused or arrow in made

    def take(arrow: Arrow) -> Floats:
        if arrow in made:
            return made.pop(arrow)
        unused.remove(arrow)
        return matrix(*arrow)  # matrices are large, so each is built only when it is needed

    for state, before, after in plan.removals:
        inward, onward = [take((tail, state)) for tail in before], [take((state, head)) for head in after]
        if before and exists((state, state)):
            loop = take((state, state))
            staying = np.linalg.inv(np.eye(len(loop)) - loop)
            inward = [staying @ arrival for arrival in inward]
        for (tail, arrival), (head, out) in product(zip(before, inward, strict=True), zip(after, onward, strict=True)):
            made[tail, head] = out @ arrival + (take((tail, head)) if exists((tail, head)) else 0)
    return made
