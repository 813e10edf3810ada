"""`python -m benchmarks.worlds` times building, solving and sampling small and large random worlds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import rlcore as rl
from benchmarks.report import print_table, time_in_turns
from rlcore.exact.policies import greedy_policy, policy_returns

Size = tuple[int, int]  # states, and outcomes of each action
SIZES = [(10, 3), (100, 3), (1000, 3), (1000, 200)]
ACTIONS, ENDING, POLICIES = 4, 0.02, 10


def random_table(states: int, outcomes: int) -> list[Any]:
    """Any state may jump to any other, which is the solver's worst case. An episode lasts about 50 steps."""
    rng, shape = np.random.default_rng(0), (states, ACTIONS, outcomes)
    chances = rng.dirichlet(np.ones(outcomes), shape[:2])
    ends = rng.random(shape) < ENDING
    ends[0] = True
    columns = chances, rng.integers(states, size=shape), -rng.random(shape), ends
    return np.stack(columns, axis=-1).tolist()


def _heading(size: Size) -> str:
    return f"{size[0]:,} states × {size[1]} outcomes"


def _jobs(size: Size) -> dict[str, Callable[[], object]]:
    """A model remembers its answers, so each job asks a fresh copy."""
    table = random_table(*size)
    world, even = rl.MDP(table, start=1), np.full(ACTIONS, 1 / ACTIONS)
    chain, other = world.under(even), world.under([0.28, 0.22, 0.25, 0.25], behaviour=even)
    policies = greedy_policy(np.random.default_rng(0).random((POLICIES, *world.legal.shape)))
    matrix, rewards = np.eye(size[0]) - chain.transition_matrix(), chain.mean(chain.dynamics.rewards)
    return {
        "`MDP`": lambda: rl.MDP(table),
        "`under`": lambda: world.under(even),
        "`true_values`": lambda: chain.starting_in(1).true_values(),
        "`numpy.linalg.solve`, for comparison": lambda: np.linalg.solve(matrix, rewards),
        "`visit_weights`": lambda: chain.starting_in(1).visit_weights(),
        "`best_return`": lambda: world.starting_in(1).best_return(0.1),
        f"{POLICIES} greedy policies' returns": lambda: policy_returns(world, policies),
        "`limit_values`": lambda: rl.limit_values(chain.in_groups(5), 0.5),
        "`return_variance`, off-policy": lambda: rl.return_variance(other.starting_in(1)),
        "`exact_moments`, Monte Carlo": lambda: rl.exact_moments(chain.starting_in(1), rl.MonteCarlo()),
    }


def _unseeded(job: Callable[[], object], seed: int) -> object:
    return job()


def _times(jobs: list[Callable[[], object]]) -> list[float]:
    return time_in_turns(*(partial(_unseeded, job) for job in jobs), rounds=3)


def _exact_rows() -> Iterator[list[str]]:
    by_size = [_jobs(size) for size in SIZES]
    for name in by_size[0]:
        yield [name, *(f"{ms:,.1f}" for ms in _times([jobs[name] for jobs in by_size]))]


def _step_row(name: str, jobs: list[Callable[[], object]], steps: list[float]) -> list[str]:
    costs = 1e6 * np.divide(_times(jobs), steps)
    return [name, *(f"{cost:.0f} ns ({cost / costs[0]:.1f}×)" for cost in costs)]


def _step_rows() -> Iterator[list[str]]:
    worlds = [rl.MDP(random_table(*size), start=1) for size in SIZES]
    chains = [world.under(np.full(ACTIONS, 1 / ACTIONS)) for world in worlds]
    episodes = 50_000
    predictions: list[Callable[[], object]] = [
        partial(rl.predict, chain, rl.NStepTD(1), 1, episodes, checkpoints=[episodes]) for chain in chains
    ]
    yield _step_row("TD(0)", predictions, [episodes * chain.episode_length() for chain in chains])
    trainings = [partial(rl.control, world, rl.QLearning(epsilon=1.0), 1, episodes) for world in worlds]
    yield _step_row("Q-learning", list(trainings), [train().lengths.sum() for train in trainings])


def _named_rows() -> Iterator[list[str]]:
    jobs: dict[str, Callable[[], object]] = {
        "Blackjack, built and played best": lambda: rl.Blackjack().optimal_q(),
        "Example 9.1, built, with its limit at λ = 0.5": lambda: rl.limit_values(rl.jumping_walk().in_groups(10), 0.5),
    }
    return ([name, f"{ms:.1f}"] for name, ms in zip(jobs, _times(list(jobs.values())), strict=True))


if __name__ == "__main__":
    print_table(["Milliseconds", *map(_heading, SIZES)], _exact_rows())
    print_table(["World", "Milliseconds"], _named_rows())
    print_table(["A step, sampled and learned from", *map(_heading, SIZES)], _step_rows())
