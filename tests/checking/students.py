"""Update functions as students write them. Each maker takes the line that a mistake changes."""

import numpy as np


def backward_monte_carlo(visits, fold=lambda G, r, gamma: gamma * G + r):
    def update(V, steps, alpha, gamma):
        states, G, seen = [step[0] for step in steps], 0, set()
        for t in reversed(range(len(steps))):
            s = states[t]
            G = fold(G, steps[t][2], gamma)
            if {"first": s not in states[:t], "seen": s not in seen, "every": True}[visits]:
                V[s] += alpha * (G - V[s])
            seen.add(s)

    return update


def forward_monte_carlo(first, power=lambda k, t: k - t):
    def update(V, steps, alpha, gamma):
        seen = set()
        for t, (s, *_) in enumerate(steps):
            if not (first and s in seen):
                G = sum(gamma ** power(k, t) * steps[k][2] for k in range(t, len(steps)))
                V[s] = (1 - alpha) * V[s] + alpha * G
            seen.add(s)

    return update


def td_zero(error=lambda r, gamma, old, ahead: r + gamma * ahead - old):
    def update(V, steps, alpha, gamma):
        for s, _, r, s2, _ in steps:
            V[s] += alpha * error(r, gamma, V[s], V[s2])

    return update


def n_step(n, power=None, shift=1, stop=1, reach=0, flush=True):
    """The book's box, with its indices."""

    def update(V, steps, alpha, gamma):
        S, R, T = [step[0] for step in steps] + [steps[-1][3]], [0] + [step[2] for step in steps], len(steps)
        for t in range(T + n - 1 if flush else T):
            tau = t - n + 1
            if tau >= 0:
                G = sum(gamma ** (i - tau - shift) * R[i] for i in range(tau + 1, min(tau + n + stop, T + 1)))
                if tau + n + reach < T:
                    G += gamma ** (n if power is None else power) * V[S[tau + n + reach]]
                V[S[tau]] += alpha * (G - V[S[tau]])

    return update


def td_lambda(lam, mark=lambda z: z + 1, fade=lambda gamma, lam: gamma * lam, early=False, kept=None):
    def update(V, steps, alpha, gamma):
        z = np.zeros(len(V)) if kept is None else kept
        for s, _, r, s2, done in steps:
            delta = r + (0 if done else gamma * V[s2]) - V[s]
            z[s] = mark(z[s])
            if early:
                z *= fade(gamma, lam)
            V += alpha * delta * z
            if not early:
                z *= fade(gamma, lam)

    return update


def true_online(lam, corrected=True):
    def update(w, steps, alpha, gamma):
        z, v_old = np.zeros(len(w)), 0
        for s, _, r, s2, _ in steps:
            x, v, v2 = np.eye(len(w))[s], w[s], w[s2]
            z = gamma * lam * z + (1 - alpha * gamma * lam * z @ x) * x
            w += alpha * (r + gamma * v2 - v) * z + corrected * alpha * (v - v_old) * (z - x)
            v_old = v2

    return update


def lambda_return(lam, values="live", last=1):
    """`values` is "live", "frozen" for the targets, or "offline" for the errors too."""

    def update(V, steps, alpha, gamma):
        old, T = V if values == "live" else V.copy(), len(steps)
        for t, (s, *_) in enumerate(steps):
            returns = [
                sum(gamma**k * steps[t + k][2] for k in range(n)) + gamma**n * old[steps[t + n - 1][3]]
                for n in range(1, T - t + 1)
            ]
            G = (1 - lam) * sum(lam**k * each for k, each in enumerate(returns[:-1]))
            G += last * lam ** (T - t - 1) * returns[-1]
            V[s] += alpha * (G - (old if values == "offline" else V)[s])

    return update


def recursive_lambda_return(lam, frozen=True):
    def update(V, steps, alpha, gamma):
        old, G = V.copy() if frozen else V, 0
        for s, _, r, s2, _ in reversed(steps):
            G = r + gamma * ((1 - lam) * old[s2] + lam * G)
            V[s] += alpha * (G - V[s])

    return update


def one_step(ahead, discount=lambda gamma: gamma):
    def update(Q, steps, alpha, gamma):
        for t, (s, a, r, s2, done) in enumerate(steps):
            target = r if done else r + discount(gamma) * ahead(Q[s2], a, steps[t + 1][1])
            Q[s][a] += alpha * (target - Q[s][a])

    return update


def taken(row, a, a2):
    return row[a2]


def best(row, a, a2):
    return max(row)


def expected(epsilon, over_all=True, every_tie=False):
    def ahead(row, a, a2):
        policy = np.full(len(row), epsilon / (len(row) if over_all else len(row) - 1))
        policy[row == row.max() if every_tie else row.argmax()] = 1 - epsilon + over_all * epsilon / len(row)
        return policy @ row

    return ahead
