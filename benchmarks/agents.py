"""The agents beside compiled textbook loops, beside Python loops on Gymnasium, and on worlds of other sizes.

python -m benchmarks.agents [grids] [gymnasium] [sizes] [given]
"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np

import rlcore as rl
from benchmarks import textbook
from benchmarks.report import print_table, time_in_turns
from rlcore.experiments.given import learn_actions

Rows = Iterator[list[str]]
FIELD = "S" + "." * 29 + "\n" + ("." * 30 + "\n") * 28 + "." * 29 + "G"
LOOPS: list[tuple[rl.Agent, Any, int]] = [
    (rl.Sarsa(), textbook.one_step, 0),
    (rl.QLearning(), textbook.one_step, 1),
    (rl.ExpectedSarsa(), textbook.one_step, 2),
    (rl.NStepSarsa(), textbook.multi_step, 4),
    (rl.MonteCarloControl(), textbook.multi_step, 0),
    (rl.SarsaLambda(), textbook.with_traces, 0),
    (rl.QLambda(), textbook.with_traces, 1),
]


def _on_one_thread(job: Callable[[int], Any]) -> Callable[[int], Any]:
    def alone(seed: int) -> Any:
        with rl.supervised(threads=1):
            return job(seed)

    return alone


def _agree(name: str, theirs: float, ours: float, tolerance: float) -> None:
    if not np.isclose(theirs, ours, rtol=tolerance):
        raise AssertionError(f"{name}: the plain loop gives {theirs} and rlcore gives {ours}")


def _grid_race(place: str, grid: rl.Grid, runs: int, agent: rl.Agent, loop: Any, variant: int) -> list[str]:
    tables = grid.mdp.dynamics
    world = tables.successors.reshape(-1, 4).astype(np.int64), tables.rewards.reshape(-1, 4), grid.start

    def theirs(seed: int) -> Any:
        return textbook.train(loop, *world, agent.alpha, variant, runs, 500)

    def ours(seed: int) -> Any:
        return rl.control(grid, agent, runs, 500, seed).returns

    name = f"{agent.name}, {place}"
    _agree(name, np.median(theirs(0)[:, 400:]), np.median(ours(0)[:, 400:]), tolerance=0.5)
    slow, fast, single = time_in_turns(theirs, ours, _on_one_thread(ours))
    return [name, f"{slow:.0f}", f"{fast:.1f}", f"{slow / fast:.1f}×", f"{slow / single:.1f}×"]


def grids() -> None:
    places = [("cliff, 50 runs", rl.Grid.cliff(), 50), ("30 × 30, 10 runs", rl.Grid(FIELD), 10)]
    headings = ["Job", "Textbook, ms", "rlcore, ms", "Speed-up", "On one thread"]
    print_table(headings, (_grid_race(*place, *loop) for place in places for loop in LOOPS))


def _plain_q_learning(env: Any, episodes: int, seed: int) -> tuple[int, float]:
    """As a course's script has it. Returns the steps taken and the mean return."""
    q, rng = np.zeros((env.observation_space.n, env.action_space.n)), random.Random(seed)
    steps, total = 0, 0.0
    env.reset(seed=seed)
    for _ in range(episodes):
        (s, _), ended, cut = env.reset(), False, False
        while not (ended or cut):
            a = rng.randrange(q.shape[1]) if rng.random() < 0.1 else int(q[s].argmax())
            after, reward, ended, cut, _ = env.step(a)
            q[s, a] += 0.5 * (reward + (0 if ended else q[after].max()) - q[s, a])
            s, steps, total = after, steps + 1, total + reward
    return steps, total / episodes


def _plain_monte_carlo(env: Any, games: int, seed: int) -> None:
    """ε-greedy, since Gymnasium offers no exploring starts. No pair comes up twice in a game."""
    q: dict[Any, list[float]] = defaultdict(lambda: [0.0, 0.0])
    counts, rng = defaultdict[Any, int](int), random.Random(seed)
    env.reset(seed=seed)
    for _ in range(games):
        (s, _), ended, pairs = env.reset(), False, []
        while not ended:
            a = rng.randrange(2) if rng.random() < 0.1 else int(q[s][1] > q[s][0])
            pairs.append((s, a))
            s, reward, ended, _, _ = env.step(a)
        for s, a in pairs:
            counts[s, a] += 1
            q[s][a] += (reward - q[s][a]) / counts[s, a]


def _gymnasium_rows() -> Rows:
    def row(
        name: str, theirs: Callable[[int], Any], count: float, ours: Callable[[int], Any], ours_count: float
    ) -> Any:
        slow, fast, single = time_in_turns(theirs, ours, _on_one_thread(ours), rounds=3)
        slow, fast, single = slow / count, fast / ours_count, single / ours_count
        return [name, f"{1e6 * slow:,.0f}", f"{1e6 * fast:.1f}", f"{slow / fast:,.0f}×", f"{slow / single:,.0f}×"]

    env = gym.make(max(name for name in gym.registry if name.startswith("Taxi")))
    train = partial(rl.control, rl.MDP.from_gymnasium(env), rl.QLearning(max_steps=200), 50, 500)
    (steps, mean_return), trained = _plain_q_learning(env, 500, 0), train(0)
    _agree("Taxi", mean_return, trained.returns.mean(), tolerance=0.15)
    yield row("Q-learning on Taxi, a step", partial(_plain_q_learning, env, 500), steps, train, trained.lengths.sum())

    plain, table = partial(_plain_monte_carlo, gym.make("Blackjack-v1", sab=False), 5000), rl.Blackjack()
    for agent in (rl.MonteCarloControl(alpha=None, epsilon=0, exploring_starts=True), rl.QLearning(alpha=0.01)):
        play = partial(rl.control, table, agent, 1, 500_000, checkpoints=[100, 10_000, 500_000])
        yield row(f"{agent.name} on Blackjack, a game of 500,000", plain, 5000, play, 500_000)


def gymnasium() -> None:
    print_table(["Job", "Python on Gymnasium, ns", "rlcore, ns", "Speed-up", "On one thread"], _gymnasium_rows())


def _random_mdp(states: int, actions: int, outcomes: int) -> rl.MDP:
    """It never ends, so every episode is as long as the step cap."""
    rng, shape = np.random.default_rng(0), (states, actions, outcomes)
    columns = rng.dirichlet(np.ones(outcomes), shape[:2]), rng.integers(states, size=shape), rng.normal(size=shape)
    table = np.stack(columns, axis=-1).tolist()
    return rl.MDP([[[(p, int(to), r, False) for p, to, r in row] for row in rows] for rows in table])


def sizes() -> None:
    shapes = [(10, 4, 5), (1000, 4, 5), (10_000, 4, 5), (10, 4, 200), (1000, 4, 200), (10, 16, 5)]
    worlds, episodes, steps = [_random_mdp(*shape) for shape in shapes], 5000, 200

    def row(kind: type[rl.Agent]) -> list[str]:
        agent = kind(gamma=0.9, max_steps=steps)
        times = time_in_turns(*(partial(rl.control, world, agent, 1, episodes) for world in worlds), rounds=3)
        return [agent.name, *(f"{1e6 * time / episodes / steps:.0f}" for time in times)]

    headings = ["ns a step, by states × actions × outcomes", *(" × ".join(f"{n:,}" for n in shape) for shape in shapes)]
    print_table(headings, map(row, rl.agent_kinds()))


def given() -> None:
    rng = np.random.default_rng(0)
    short, long = (
        rl.Episode(
            rng.integers(50, size=n).tolist(), rng.normal(size=n).tolist(), None, rng.integers(4, size=n).tolist()
        )
        for n in (10**5, 10**6)
    )

    def row(kind: type[rl.Agent]) -> list[str]:
        jobs = (partial(lambda e, seed: learn_actions(kind(gamma=0.9), [e], 50, 4), each) for each in (short, long))
        brief, lengthy = time_in_turns(*jobs, rounds=3)
        return [kind().name, f"{lengthy:.0f}", f"{lengthy / brief:.1f}×"]

    print_table(["`learn`", "10⁶ steps, ms", "Against 10⁵"], map(row, rl.agent_kinds()))


if __name__ == "__main__":
    for part in (grids, gymnasium, sizes, given):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
