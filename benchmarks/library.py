"""rlcore beside compiled textbook loops, and beside itself at other sizes.

python -m benchmarks.library [sweeps] [methods] [features] [scaling] [chains] [blackjack]
"""

import sys
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import gymnasium
import numpy as np

import rlcore as rl
from benchmarks import textbook
from benchmarks.agents import FIELD
from benchmarks.report import print_table, time_in_turns
from benchmarks.worlds import ACTIONS, SIZES, Size, random_table
from rlcore.experiments.sweeps import STEP_SIZES
from rlcore.methods.td_lambda import TRACES

Job = Callable[[int], Any]
Rows = Iterator[list[str]]
FIVE, NINETEEN, TD = rl.RandomWalk(), rl.RandomWalk(19, left_reward=-1), rl.NStepTD(1)
PAIR: list[Any] = [rl.MonteCarlo(), TD]
NS, LAMBDAS = tuple(2**k for k in range(10)), (0.0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1.0)
RACE = ["Job", "Textbook, ms", "rlcore, ms", "Speed-up", "On one thread"]


def _race(name: str, theirs: Job, ours: Job, tolerance: float) -> list[str]:
    def on_one_thread(seed: int) -> None:
        with rl.supervised(threads=1):
            ours(seed)

    if not np.isclose(expected := theirs(0), got := ours(0), rtol=tolerance):
        raise AssertionError(f"{name}: the textbook loop gives {expected} and rlcore gives {got}")
    slow, fast, single = time_in_turns(theirs, ours, on_one_thread, rounds=3)
    return [name, f"{slow:.0f}", f"{fast:.1f}", f"{slow / fast:.1f}×", f"{slow / single:.1f}×"]


def _sweep_race(by_n: bool, states: int, runs: int, step_sizes: int) -> list[str]:
    walk, alphas = replace(NINETEEN, n_states=states), np.linspace(0, 1, step_sizes + 1)[1:].tolist()
    cases = [(n, 0.0, a) for n in NS for a in alphas] if by_n else [(0, lam, a) for lam in LAMBDAS for a in alphas]
    methods = [rl.NStepTD(n, alpha) if n else rl.TDLambda(lam, alpha) for n, lam, alpha in cases]
    return _race(
        f"{'n-step' if by_n else 'TD(λ)'} sweep: {states} states, {runs} runs, {step_sizes} step sizes",
        lambda seed: np.nanmin([textbook.walk_error(states, *case, runs, 10) for case in cases]),
        lambda seed: rl.sweep(walk, methods, runs=runs, seed=seed)["rmse"].min(),
        tolerance=0.15,
    )


def sweeps() -> None:
    sizes = [(19, 50, 11), (19, 100, 32), (7, 700, 20), (41, 60, 13)]
    print_table(RACE, (_sweep_race(by_n, *size) for by_n in (True, False) for size in sizes))


def _method_rows() -> Rows:
    def sweep_of(methods: list[rl.Method]) -> Job:
        return lambda seed: rl.sweep_alphas(NINETEEN, methods, seed=seed)

    rng = np.random.default_rng(0)
    short, long = (rl.Episode(rng.integers(19, size=n).tolist(), rng.normal(size=n).tolist()) for n in (10**5, 10**6))
    families: list[Any] = [
        *([rl.TDLambda(lam, trace=trace) for lam in LAMBDAS] for trace in TRACES),
        [rl.LambdaReturn(lam) for lam in LAMBDAS],
        [rl.NStepTD(n) for n in NS[: len(LAMBDAS)]],
        [rl.BatchMonteCarlo()] * len(LAMBDAS),
        [rl.BatchTD()] * len(LAMBDAS),
    ]
    times = time_in_turns(*map(sweep_of, families))
    for family, time in zip(families, times, strict=True):
        method = family[2]
        learning = [partial(lambda e, m, seed: rl.learn(m, [e], 19, 0.9), episode, method) for episode in (short, long)]
        brief, lengthy = time_in_turns(*learning, rounds=3)
        yield [method.name, f"{time:.1f}", f"{time / times[0]:.2f}×", f"{lengthy / brief:.1f}×"]


def methods() -> None:
    sweep = f"Sweep of {len(LAMBDAS)} × {len(STEP_SIZES)}, ms"
    print_table(["Method", sweep, "Against accumulating", "`learn`: 10⁶ steps against 10⁵"], _method_rows())


def features() -> None:
    curves: list[rl.Method] = [*map(rl.NStepTD, NS), *map(rl.TDLambda, LAMBDAS)]
    over: Any = {"episodes": [2, 5, 10, 30, 100], "initial": [0, 0.25, 0.5, 0.75, 1]}
    slippery, text = rl.Grid(FIELD, 0.2), "A, 0, B, -1.5, C, 2\n" * 5000
    jobs: dict[str, Job] = {
        "The default sweep": lambda seed: rl.sweep_alphas(NINETEEN, curves, seed=seed),
        "The default winner map": lambda seed: rl.contest_map(FIVE, PAIR, over, seed=seed),
        "Exact TD(0) curves, 5 states": lambda seed: rl.exact_moments(FIVE, TD, 100),
        "Exact TD(0) curves, 19 states": lambda seed: rl.exact_moments(NINETEEN, TD, 100),
        "Exact Monte Carlo curves, 19 states": lambda seed: rl.exact_moments(NINETEEN, rl.MonteCarlo(), 100),
        "The default learning curves": lambda seed: rl.compare(FIVE, PAIR, seed=seed),
        "A replay of 500 steps": lambda seed: rl.replay(rl.sampled_scene(rl.RandomWalk(31), 5, 500, seed=seed), PAIR),
        "1,000 greedy policies on the cliff, with training": lambda seed: rl.control(
            rl.Grid.cliff(), rl.Sarsa(), seed=seed, evaluations=20
        ),
        "`best_return`, 30 × 30 with slip": lambda seed: slippery.best_return(0.1 + seed / 100),
        "Parsing 100,000 characters": lambda seed: rl.parse_episodes(text),
    }
    times = time_in_turns(*jobs.values())
    rows = ([name, f"{time:.1f}", f"{time / times[0]:.2f}"] for name, time in zip(jobs, times, strict=True))
    print_table(["Job", "ms", "Default sweeps"], rows)


def _growth(name: str, job_size: float, small: Job, large: Job) -> list[str]:
    brief, lengthy = time_in_turns(small, large, rounds=3)
    peaks = []
    for job in (small, large):
        tracemalloc.start()
        job(0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return [name, f"{job_size:.0f}×", f"{lengthy / brief:.1f}×", f"{peaks[1] / peaks[0]:.1f}×"]


def _scaling_rows() -> Rows:
    cliff, sarsa = rl.Grid.cliff(), [rl.Sarsa(), rl.QLearning()]
    curves: list[rl.Method] = [*map(rl.NStepTD, NS), *map(rl.TDLambda, LAMBDAS)]
    jobs: dict[str, tuple[Callable[..., Any], dict[str, int]]] = {
        "compare": (
            lambda states, **size: rl.compare(rl.RandomWalk(states), PAIR, **size),
            {"runs": 100, "episodes": 100, "states": 5},
        ),
        "sweep_alphas": (
            lambda states, **size: rl.sweep_alphas(replace(NINETEEN, n_states=states), curves, **size),
            {"runs": 100, "episodes": 10, "states": 19},
        ),
        "compare_agents": (lambda **size: rl.compare_agents(cliff, sarsa, **size), {"runs": 50, "episodes": 500}),
    }
    for name, (job, size) in jobs.items():
        for setting, value in size.items():
            steps = (
                [rl.RandomWalk(n).expected_steps()[n // 2] for n in (value, 10 * value)]
                if setting == "states"
                else [1, 10]
            )
            small, large = (
                partial(lambda f, s, seed: f(**s, seed=seed), job, size | {setting: k * value}) for k in (1, 10)
            )
            yield _growth(f"`{name}`, 10 × {setting}", steps[1] / steps[0], small, large)


def scaling() -> None:
    print_table(["Job", "Steps", "Time", "Peak memory"], _scaling_rows())


def _chain_jobs(size: Size) -> tuple[dict[str, Job], dict[str, Job]]:
    """Jobs that score only at the end, each of about a million steps, and jobs that score after every episode."""
    world, even = rl.MDP(random_table(*size), start=1), np.full(ACTIONS, 1 / ACTIONS)
    chain, other = world.under(even), world.under([0.28, 0.22, 0.25, 0.25], behaviour=even)
    grouped, episodes = chain.in_groups(5), round(1e5 / chain.episode_length())
    given = rl.sample_episodes(chain, 20)

    def steps(walk: rl.Chain, method: rl.Method) -> Job:
        return lambda seed: rl.predict(walk, method, 10, episodes, seed=seed, checkpoints=[episodes])

    plain = [rl.MonteCarlo(), TD, rl.NStepTD(16), rl.TDLambda(), rl.TDLambda(trace="true-online"), rl.LambdaReturn()]
    by_step = {method.name: steps(chain, method) for method in plain} | {
        "TD(0), in 5 groups": steps(grouped, TD),
        "4-step TD, off-policy": steps(other, rl.NStepTD()),
        "Weighted importance sampling": steps(other, rl.ImportanceSampling(weighted=True)),
    }
    return by_step, {
        "`compare`, 100 runs × 100 episodes": lambda seed: rl.compare(chain, PAIR, seed=seed),
        "`sweep_alphas`, 10 methods": lambda seed: rl.sweep_alphas(chain, map(rl.NStepTD, NS), seed=seed),
        "`contest`": lambda seed: rl.contest(chain, PAIR, seed=seed),
        "`learn`, batch TD, 20 episodes": lambda seed: rl.learn(rl.BatchTD(), given, chain.n_states),
        "`record`, TD(λ), 20 episodes": lambda seed: rl.record(rl.TDLambda(), given, chain.n_states),
        "`sample_episodes`, 100": lambda seed: rl.sample_episodes(chain, 100, seed),
        "`sample_targets`, 1,000": lambda seed: rl.sample_targets(chain, rl.NStepTD(), 1, 0.0, seed=seed),
        "`target_moments`, 4-step TD": lambda seed: rl.target_moments(chain, rl.NStepTD(), 0.0),
    }


def chains() -> None:
    headings = [f"{states:,} states × {ACTIONS * outcomes} outcomes" for states, outcomes in SIZES]
    tables = zip(*map(_chain_jobs, SIZES), strict=True)
    for title, columns in zip(("`predict`, ns a step", "Job, ms"), tables, strict=True):
        with rl.supervised(threads=1):
            times = {name: time_in_turns(*(jobs[name] for jobs in columns), rounds=3) for name in columns[0]}
        print_table([title, *headings], ([name, *(f"{time:.1f}" for time in row)] for name, row in times.items()))


def _blackjack_in_gymnasium(games: int, seed: int) -> float:
    """First-visit Monte Carlo for sticking on 20. Returns the mean reward."""
    env, total = gymnasium.make("Blackjack-v1", sab=False), 0.0
    values, counts = defaultdict[Any, float](float), Counter[Any]()
    env.reset(seed=seed)
    for _ in range(games):
        state, over, visited, reward = env.reset()[0], False, [], 0.0
        while not over:
            visited.append(state)
            state, paid, over, _, _ = env.step(int(state[0] < 20))
            reward += float(paid)
        for state in visited:  # a game never repeats a state, and only its last step pays
            counts[state] += 1
            values[state] += (reward - values[state]) / counts[state]
        total += reward
    return total / games


def blackjack() -> None:
    game, few, many = rl.Blackjack(), 5000, 500_000
    chain = game.under(game.sticking_on(20))
    if abs((played := _blackjack_in_gymnasium(few, 0)) - chain.from_start(chain.true_values())) > 0.05:
        raise AssertionError(f"a game in Gymnasium is worth {played}, so it is another game")

    def ours(method: rl.Method) -> Job:
        return lambda seed: rl.predict(chain, method, 1, many, 0.0, seed, checkpoints=[100, 10_000, many])

    theirs, *times = time_in_turns(partial(_blackjack_in_gymnasium, few), *map(ours, PAIR), rounds=3)
    rows = [["A Python loop on Gymnasium", f"{1e6 * theirs / few:,.0f}", "1×"]]
    for method, time in zip(PAIR, times, strict=True):
        rows.append([method.name, f"{1e6 * time / many:,.0f}", f"{theirs / few / (time / many):,.0f}×"])
    print_table(["Blackjack, on one thread", "ns a game", "Speed-up"], rows)


if __name__ == "__main__":
    for part in (sweeps, methods, features, scaling, chains, blackjack):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
