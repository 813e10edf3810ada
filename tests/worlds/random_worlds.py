"""Seeded random worlds, and their answers by the plainest means."""

import numpy as np

import rlcore as rl


def random_table(seed, n_states=6, n_actions=3, rewards=(-3, 3), ending=0.2):
    """Any state may jump to any other, and some states have fewer actions. Every action may end."""
    rng = np.random.default_rng(seed)

    def outcomes():
        chances = rng.dirichlet(np.ones(rng.integers(1, 4))) * (1 - ending)
        moves = [(p, int(rng.integers(n_states)), rng.uniform(*rewards), False) for p in chances]
        return [*moves, (ending, 0, rng.uniform(*rewards), True)]

    counts = [n_actions, *rng.integers(1, n_actions + 1, n_states - 1)]
    return [[outcomes() for _ in range(count)] for count in counts]


def random_policy(world, seed, evenness=1.0):
    weights = (evenness + np.random.default_rng(seed).random(world.legal.shape)) * world.legal
    return weights / weights.sum(axis=1, keepdims=True)


def random_chain(seed, n_states=6, gamma=0.9, noise=0.3):
    start = np.random.default_rng(seed).dirichlet(np.ones(n_states))
    world = rl.MDP(random_table(seed, n_states), start, gamma, noise)
    return world.under(random_policy(world, seed))


def backup(table, values, gamma):
    """Each state's list of action values."""
    return [
        [sum(p * (reward + (0 if ends else gamma * values[s])) for p, s, reward, ends in action) for action in actions]
        for actions in table
    ]


def value_iteration(table, gamma=1.0, epsilon=0.0, sweeps=200):
    values = np.zeros(len(table))
    for _ in range(sweeps):
        values = [(1 - epsilon) * max(q) + epsilon * sum(q) / len(q) for q in backup(table, values, gamma)]
    return np.array(values)
