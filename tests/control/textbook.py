"""The agents in plain Python with dense tables, drawing the same random numbers as the kernel."""

import numpy as np

import rlcore as rl

MASK = 2**64 - 1


def splitmix(state):
    state = (state + 0x9E3779B97F4A7C15) & MASK
    bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return state, bits ^ bits >> 31


def stream(seed, run, episode):
    state = splitmix(splitmix(splitmix(seed)[1] ^ run)[1] ^ episode)[1]
    while True:
        state, bits = splitmix(state)
        yield bits


def step(grid, cell, direction):
    """The next cell, or None at a goal, and the reward."""
    (height, width), (row, column) = grid.shape, divmod(cell, grid.shape[1])
    row, column = row + (-1, 0, 1, 0)[direction], column + (0, 1, 0, -1)[direction]
    tile = grid.rows[row][column] if 0 <= row < height and 0 <= column < width else "#"
    return {"#": (cell, -1), "C": (grid.start, -100), "G": (None, -1)}.get(tile, (row * width + column, -1))


def act(values, epsilon, bits):
    options = range(4) if bits >> 32 < int(epsilon * 2**32) else np.flatnonzero(values == values.max())
    return options[((bits & 0xFFFFFFFF) * 12 >> 32) % len(options)]


def control(grid, agent, episodes, seed):
    """Run 0: its returns and final Q."""
    q, returns = np.append(np.full((grid.n_cells, 4), agent.initial), np.zeros((1, 4)), axis=0), []
    counts = np.zeros(q.shape)
    for episode in range(episodes):
        returns.append(
            _episode(grid, agent, q, counts, agent.epsilon * agent.epsilon_decay**episode, stream(seed, 0, episode))
        )
    return returns, q[:-1]


def _episode(grid, agent, q, counts, epsilon, draws):
    alpha, gamma, traces = agent.alpha, agent.discount, np.zeros(q.shape)
    pairs, rewards = [(grid.start, act(q[grid.start], epsilon, next(draws)))], []

    def n_step_update(t):
        target = q[pairs[-1]]
        for reward in reversed(rewards[t:]):
            target = reward + gamma * target
        q[pairs[t]] += alpha * (target - q[pairs[t]])

    while pairs[-1][0] != -1 and len(rewards) < agent.max_steps:
        s, a = pair = pairs[-1]
        luck = (next(draws) >> 11) / 2**53 if grid.slip else 1
        s2, reward = step(grid, s, (a - 1 if luck < grid.slip / 2 else a + 1 if luck < grid.slip else a) % 4)
        s2, bits = -1 if s2 is None else s2, next(draws)
        a2, off_policy = act(q[s2], epsilon, bits), isinstance(agent, rl.QLearning | rl.QLambda)
        ahead = q[s2].max() if off_policy else q[s2, a2]
        if isinstance(agent, rl.ExpectedSarsa):
            ahead = rl.epsilon_greedy(q[s2], epsilon) @ q[s2]
        if not isinstance(agent, rl.NStepSarsa | rl.MonteCarloControl):
            traces *= gamma * getattr(agent, "lam", 0)
            traces[traces < 1e-8], traces[pair] = 0, 1
            q += alpha * (reward + gamma * ahead - q[pair]) * traces
        if off_policy:
            a2 = act(q[s2], epsilon, bits)
            traces *= q[s2, a2] == q[s2].max()
        pairs.append((s2, a2))
        rewards.append(reward)
        if isinstance(agent, rl.NStepSarsa) and len(rewards) >= agent.n:
            n_step_update(len(rewards) - agent.n)

    for t, pair in enumerate(pairs[:-1]):
        if isinstance(agent, rl.NStepSarsa) and t > len(rewards) - agent.n:
            n_step_update(t)
        if isinstance(agent, rl.MonteCarloControl) and (agent.visits == "every" or pair not in pairs[:t]):
            g, counts[pair] = 0, counts[pair] + 1
            for reward in reversed(rewards[t:]):
                g = reward + gamma * g
            q[pair] += (alpha or 1 / counts[pair]) * (g - q[pair])
    return sum(rewards)


def best_return(grid, epsilon):
    """By value iteration."""
    values = np.zeros(grid.n_cells + 1)
    steps = [[step(grid, cell, direction) for direction in range(4)] for cell in range(grid.n_cells)]
    successors = np.array([[-1 if s is None else s for s, _ in row] for row in steps])
    rewards = np.array([[reward for _, reward in row] for row in steps])
    for _ in range(5000):
        moves = rewards + values[successors]
        q = (1 - grid.slip) * moves + grid.slip / 2 * (moves[:, [1, 2, 3, 0]] + moves[:, [3, 0, 1, 2]])
        values[:-1] = (1 - epsilon) * q.max(axis=1) + epsilon * q.mean(axis=1)
    return values[grid.start]
