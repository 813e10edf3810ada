"""The algorithms as the book states them, in plain Python, to check the kernels against."""

import numpy as np

import rlcore as rl


def random_episodes(seed, n_states=4, count=4, longest=40, cuts=False):
    rng = np.random.default_rng(seed)
    return [
        rl.Episode(
            rng.integers(n_states, size=steps),
            rng.normal(size=steps),
            int(rng.integers(n_states)) if cuts and rng.random() < 0.5 else None,
        )
        for steps in rng.integers(1, longest, size=count)
    ]


def path(episode):
    """The states and then the last arrival. Index -1 is the terminal state, worth 0."""
    return [*episode.states, -1 if episode.cut_at is None else episode.cut_at]


def n_step_return(episode, t, n, gamma, values):
    end = min(t + n, len(episode))
    rewards = sum(gamma ** (k - t) * episode.rewards[k] for k in range(t, end))
    return rewards + gamma ** (end - t) * values[path(episode)[end]]


def mixed(returns, lam):
    return sum((1 - lam) * lam**k * g for k, g in enumerate(returns[:-1])) + lam ** (len(returns) - 1) * returns[-1]


def lambda_target(episode, t, lam, gamma, values):
    return mixed([n_step_return(episode, t, n, gamma, values) for n in range(1, len(episode) - t + 1)], lam)


def online_lambda_return(episode, method, gamma, values):
    """Section 12.4: at each horizon, redo all the episode's updates with truncated λ-returns."""
    ends = [values.copy()]
    for horizon in range(1, len(episode) + 1):
        w = ends[0].copy()
        for t in range(horizon):
            returns = [n_step_return(episode, t, n, gamma, ends[t + n - 1]) for n in range(1, horizon - t + 1)]
            w[episode.states[t]] += method.alpha * (mixed(returns, method.lam) - w[episode.states[t]])
        ends.append(w)
    values[:] = ends[-1]


def learn(method, episodes, n_states, gamma, initial):
    values, counts = np.append(np.full(n_states, initial, dtype=float), 0.0), np.zeros(n_states)
    for episode in episodes:
        if getattr(method, "trace", None) == "true-online":
            online_lambda_return(episode, method, gamma, values)
            continue
        traces = np.zeros(n_states + 1)
        for t, s in enumerate(episode.states):
            if isinstance(method, rl.TDLambda):
                traces *= gamma * method.lam
                traces[s] = 1 + traces[s] * (method.trace == "accumulating")
                values += method.alpha * (n_step_return(episode, t, 1, gamma, values) - values[s]) * traces
            elif isinstance(method, rl.NStepTD):
                counts[s] += 1
                step = method.alpha / counts[s] ** method.power
                values[s] += step * (n_step_return(episode, t, method.n, gamma, values) - values[s])
            elif isinstance(method, rl.LambdaReturn):
                values[s] += method.alpha * (lambda_target(episode, t, method.lam, gamma, values) - values[s])
            elif isinstance(method, rl.CutAsEnding):
                as_ended = rl.Episode(episode.states, episode.rewards)
                values[s] += method.alpha * (n_step_return(as_ended, t, 1, gamma, values) - values[s])
            elif episode.cut_at is None and (method.visits == "every" or s not in episode.states[:t]):
                counts[s] += 1
                step = 1 / counts[s] if method.alpha is None else method.alpha / counts[s] ** method.power
                values[s] += step * (n_step_return(episode, t, len(episode), gamma, values) - values[s])
    return values[:-1]


ONLINE_METHODS = [
    *(rl.MonteCarlo(visits, alpha) for visits in ("first", "every") for alpha in (None, 0.3)),
    *(rl.NStepTD(n, 0.3) for n in (1, 2, 5, 64)),
    *(rl.MonteCarlo(visits, 0.9, power=0.7) for visits in ("first", "every")),
    *(rl.NStepTD(n, 0.9, power=0.7) for n in (1, 3)),
    rl.CutAsEnding(0.3),
    *(rl.LambdaReturn(lam, 0.3) for lam in (0, 0.01, 0.4, 0.9, 1)),
    *(
        rl.TDLambda(lam, 0.1, trace)
        for lam in (0, 0.01, 0.4, 0.9, 1)
        for trace in ("accumulating", "replacing", "true-online")
    ),
]
