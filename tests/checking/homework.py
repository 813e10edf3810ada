"""A right function for each method that can be checked. Each stands alone, so that its source can be mutated."""

import numpy as np

import rlcore as rl


def td_zero(V, steps, alpha, gamma):
    for s, _, r, s2, done in steps:
        target = r if done else r + gamma * V[s2]
        V[s] += alpha * (target - V[s])


def sample_average(V, steps, gamma, counts):
    states, G = [step[0] for step in steps], 0
    for t in reversed(range(len(steps))):
        s, _a, r, _s2, _done = steps[t]
        G = gamma * G + r
        if s not in states[:t]:
            counts[s] += 1
            V[s] += (G - V[s]) / counts[s]


def every_visit(V, steps, alpha, gamma):
    for t, step in enumerate(steps):
        G = sum(gamma**k * later[2] for k, later in enumerate(steps[t:]))
        V[step[0]] = (1 - alpha) * V[step[0]] + alpha * G


def n_step(V, steps, n, gamma, alpha):
    T = len(steps)
    for t in range(T):
        G = sum(gamma ** (k - t) * steps[k][2] for k in range(t, min(t + n, T)))
        if t + n < T:
            G += gamma**n * V[steps[t + n][0]]
        V[steps[t][0]] += alpha * (G - V[steps[t][0]])


def accumulating(V, steps, alpha, gamma, lam):
    z = np.zeros(len(V))
    for s, _, r, s2, _ in steps:
        delta = r + gamma * V[s2] - V[s]
        z[s] += 1
        V += alpha * delta * z
        z *= gamma * lam


def replacing(V, steps, alpha, gamma):
    z = {}
    for s, _, r, s2, _ in steps:
        delta = r + gamma * V[s2] - V[s]
        z[s] = 1
        for state in z:
            V[state] += alpha * delta * z[state]
            z[state] *= gamma * 0.8


def true_online(V, steps, alpha, gamma, lam):
    z, v_old = np.zeros(len(V)), 0
    for s, _, r, s2, _ in steps:
        v, v2 = V[s], V[s2]
        z *= gamma * lam
        z[s] += 1 - alpha * z[s]
        V += alpha * (r + gamma * v2 - v_old) * z
        V[s] -= alpha * (v - v_old)
        v_old = v2


def lambda_return(V, steps, alpha, gamma, lam):
    for t in range(len(steps)):
        G = 0
        for _s, _a, r, s2, _done in reversed(steps[t:]):
            G = r + gamma * ((1 - lam) * V[s2] + lam * G)
        V[steps[t][0]] += alpha * (G - V[steps[t][0]])


def monte_carlo_control(Q, steps, gamma, counts):
    seen = set()
    for t, (s, a, _, _, _) in enumerate(steps):
        if (s, a) not in seen:
            seen.add((s, a))
            counts[s, a] += 1
            G = sum(gamma ** (k - t) * steps[k][2] for k in range(t, len(steps)))
            Q[s, a] += (G - Q[s, a]) / counts[s, a]


def sarsa(Q, steps, alpha, gamma):
    for t, (s, a, r, s2, done) in enumerate(steps):
        ahead = 0 if done else Q[s2, steps[t + 1][1]]
        Q[s, a] += alpha * (r + gamma * ahead - Q[s, a])


def q_learning(Q, steps, alpha, gamma):
    for s, a, r, s2, _done in steps:
        Q[s, a] += alpha * (r + gamma * max(Q[s2]) - Q[s, a])


def expected_sarsa(Q, steps, alpha, gamma, epsilon):
    for s, a, r, s2, _done in steps:
        best = Q[s2] == max(Q[s2])
        policy = epsilon / len(Q[s2]) + (1 - epsilon) * best / sum(best)
        Q[s, a] += alpha * (r + gamma * sum(policy * Q[s2]) - Q[s, a])


def shrinking_td(V, steps, alpha, gamma, power, counts):
    for s, _, r, s2, _ in steps:
        counts[s] += 1
        V[s] += alpha / counts[s] ** power * (r + gamma * V[s2] - V[s])


RIGHT = [
    (td_zero, rl.NStepTD(1, 0.1)),
    (sample_average, rl.MonteCarlo()),
    (every_visit, rl.MonteCarlo("every", 0.5)),
    (n_step, rl.NStepTD(3, 0.1)),
    (shrinking_td, rl.NStepTD(1, 1.0, power=0.7)),
    (accumulating, rl.TDLambda(0.8, 0.1)),
    (replacing, rl.TDLambda(0.8, 0.5, "replacing")),
    (true_online, rl.TDLambda(0.5, 0.5, "true-online")),
    (lambda_return, rl.LambdaReturn(0.6, 0.3)),
    (monte_carlo_control, rl.MonteCarloControl(alpha=None)),
    (sarsa, rl.Sarsa()),
    (q_learning, rl.QLearning(alpha=0.5, gamma=0.9)),
    (expected_sarsa, rl.ExpectedSarsa(alpha=0.1, epsilon=0.1)),
]
