"""The book's pseudocode compiled with numba: the yardstick for rlcore's speed. γ is 1 throughout."""

from collections.abc import Callable

import numpy as np
from numba import njit

from rlcore.arrays import Floats, Ints

EPSILON, CAP = 0.1, 1000


@njit
def walk_error(n_states: int, n: int, lam: float, alpha: float, runs: int, episodes: int) -> float:
    """The mean RMS error of n-step TD, or of accumulating TD(λ) if n is 0, on the walk from −1 to +1."""
    truth, total = np.linspace(-1, 1, n_states + 2), 0.0
    truth[0] = truth[-1] = 0
    states, rewards = np.empty(1_000_000, np.int64), np.empty(1_000_000)
    for _ in range(runs):
        v = np.zeros(n_states + 2)
        for _ in range(episodes):
            states[0], steps, z = n_states // 2 + 1, 0, np.zeros(n_states + 2)
            while 0 < states[steps] <= n_states:
                s = states[steps]
                after = s + 1 if np.random.random() < 0.5 else s - 1
                rewards[steps], states[steps + 1] = int(after > n_states) - int(after == 0), after
                if n == 0:
                    change = alpha * (rewards[steps] + v[after] - v[s])
                    z[s] += 1
                    for k in range(n_states + 2):
                        v[k] += change * z[k]
                        z[k] *= lam
                steps += 1
            for t in range(steps if n else 0):
                end = min(t + n, steps)  # only the last step pays, so one reward is the whole sum
                v[states[t]] += alpha * (rewards[end - 1] + v[states[end]] - v[states[t]])
            total += np.sqrt(((v - truth) ** 2).sum() / n_states)
    return total / (runs * episodes)


@njit
def _act(values: Floats) -> int:
    if np.random.random() < EPSILON:
        return np.random.randint(4)
    best, tied, action = values.max(), 0, 0
    for a in range(4):
        if values[a] == best:
            tied += 1
            if tied == 1 or np.random.random() * tied < 1:
                action = a
    return action


@njit
def one_step(q: Floats, successors: Ints, rewards: Floats, s: int, alpha: float, variant: int) -> float:
    """One episode of SARSA (variant 0), Q-learning (1) or Expected SARSA (2). Returns its return."""
    a, total = _act(q[s]), 0.0
    for _ in range(CAP):
        after, reward = successors[s, a], rewards[s, a]
        if variant == 1:
            q[s, a] += alpha * (reward + q[after].max() - q[s, a])
            a = _act(q[after])
        else:
            chosen = _act(q[after])
            ahead = q[after, chosen] if variant == 0 else (1 - EPSILON) * q[after].max() + EPSILON * q[after].mean()
            q[s, a] += alpha * (reward + ahead - q[s, a])
            a = chosen
        s, total = after, total + reward
        if s == len(successors):
            break
    return total


@njit
def with_traces(q: Floats, successors: Ints, rewards: Floats, s: int, alpha: float, variant: int) -> float:
    """One episode of SARSA(0.8) (variant 0) or Watkins's Q(0.8) (1)."""
    a, total, z, flat = _act(q[s]), 0.0, np.zeros(q.size), q.reshape(-1)
    for _ in range(CAP):
        after, reward = successors[s, a], rewards[s, a]
        chosen = _act(q[after]) if variant == 0 else 0
        change = alpha * (reward + (q[after].max() if variant else q[after, chosen]) - q[s, a])
        z[4 * s + a] = 1
        for k in range(len(z)):
            flat[k] += change * z[k]
            z[k] *= 0.8
        if variant == 1:
            chosen = _act(q[after])
            if q[after, chosen] < q[after].max():
                z[:] = 0
        s, a, total = after, chosen, total + reward
        if s == len(successors):
            break
    return total


@njit
def multi_step(q: Floats, successors: Ints, rewards: Floats, s: int, alpha: float, n: int) -> float:
    """One episode of n-step SARSA, or of first-visit Monte Carlo if n is 0."""
    path, paid, steps = np.empty((CAP + 1, 2), np.int64), np.empty(CAP), 0
    path[0] = s, _act(q[s])
    while steps < CAP and s != len(successors):
        a = path[steps, 1]
        s, paid[steps] = successors[s, a], rewards[s, a]
        steps += 1
        path[steps] = s, _act(q[s])
        is_over = steps == CAP or s == len(successors)
        for t in range(max(steps - n, 0), steps if is_over else steps - n + 1 if n else 0):
            target = paid[t:steps].sum() + q[s, path[steps, 1]]
            q[path[t, 0], path[t, 1]] += alpha * (target - q[path[t, 0], path[t, 1]])
    g = total = paid[:steps].sum()
    if n == 0:
        seen = np.zeros(q.shape, np.bool_)
        for t in range(steps):
            s, a = path[t]
            if not seen[s, a]:
                seen[s, a] = True
                q[s, a] += alpha * (g - q[s, a])
            g -= paid[t]
    return total


@njit
def train(
    episode: Callable[..., float],
    successors: Ints,
    rewards: Floats,
    start: int,
    alpha: float,
    variant: int,
    runs: int,
    episodes: int,
) -> Floats:
    returns = np.empty((runs, episodes))
    for run in range(runs):
        q = np.zeros((len(successors) + 1, 4))
        for k in range(episodes):
            returns[run, k] = episode(q, successors, rewards, start, alpha, variant)
    return returns
