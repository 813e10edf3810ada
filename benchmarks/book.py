"""The lab's values beside those read from Sutton & Barto's figures.

python -m benchmarks.book
"""

from collections.abc import Iterator

import numpy as np

import rlcore as rl
from benchmarks.report import print_table

RUNS, GAMES = 2000, 500_000
NOT_READ = "not read"
AT_EPISODE_100: list[tuple[str, rl.Method, float]] = [
    *(("Example 6.2", rl.NStepTD(1, a), e) for a, e in ((0.05, 0.034), (0.1, 0.055), (0.15, 0.07))),
    *(
        ("Example 6.2", rl.MonteCarlo("every", a), e)
        for a, e in ((0.01, 0.097), (0.02, 0.077), (0.03, 0.085), (0.04, 0.095))
    ),
    ("Figure 6.2", rl.BatchTD(), 0.035),
    ("Figure 6.2", rl.BatchMonteCarlo(), 0.053),
]
LOWEST_ERRORS: list[tuple[str, rl.Method, str]] = [
    ("Figure 7.2", rl.NStepTD(1), "0.347 at 0.82"),
    ("Figure 7.2", rl.NStepTD(2), "0.28 at 0.6"),
    ("Figure 7.2", rl.NStepTD(4), "0.267 at 0.37"),
    ("Figure 7.2", rl.NStepTD(8), "0.28 at 0.22"),
    ("Figure 7.2", rl.NStepTD(16), "0.31 at 0.13"),
    ("Figure 12.3", rl.LambdaReturn(0), "0.347"),
    ("Figure 12.3", rl.LambdaReturn(0.4), "0.276 at 0.75"),
    ("Figure 12.3", rl.LambdaReturn(0.8), "0.262 at 0.37"),
    ("Figure 12.3", rl.LambdaReturn(0.9), "0.285 at 0.23"),
    ("Figure 12.3", rl.LambdaReturn(1), "0.49"),
    ("Figure 12.6", rl.TDLambda(0.8), NOT_READ),
    ("Figure 12.8", rl.TDLambda(0.8, trace="true-online"), NOT_READ),
]
EARLY_RETURNS = {rl.ExpectedSarsa(): "−44 at 1", rl.Sarsa(): "−69 at 0.9", rl.QLearning(): "−73 at 0.9"}
LATE_RETURNS = {rl.ExpectedSarsa(): "−21", rl.Sarsa(alpha=0.1): "−22", rl.Sarsa(): "−27", rl.QLearning(): "−51"}


def chapter_5() -> Iterator[list[object]]:
    game = rl.Blackjack()
    policy, hand = game.sticking_on(20), game.state(player=13, dealer=2, usable_ace=True)
    learned = rl.predict(game.under(policy), rl.MonteCarlo(), 20, GAMES, 0.0, checkpoints=[10_000, GAMES])
    for games, error in zip(learned.episodes, learned.rmse.mean(axis=0), strict=True):
        yield ["Figure 5.1", f"Monte Carlo: error after {games:,} games", NOT_READ, f"{error:.3f}"]
    starts = rl.MonteCarloControl(alpha=None, epsilon=0, exploring_starts=True, max_steps=30)
    q = rl.control(game, starts, 20, GAMES, checkpoints=[GAMES]).q
    right = (q.argmax(axis=2) == game.optimal_q().argmax(axis=1)).sum(axis=1).mean()
    yield ["Figure 5.2", f"Exploring starts: optimal choices of 200, after {GAMES:,} games", NOT_READ, f"{right:.1f}"]

    other = game.starting_in(hand).under(policy, behaviour=[0.5, 0.5])
    exact = other.true_values()[hand]
    yield ["Example 5.4", "13 with a usable ace against 2: exact value", "−0.27726", f"−{-exact:.5f}"]
    loop = rl.one_state_loop().under([1, 0], behaviour=[0.5, 0.5])
    for method in (rl.ImportanceSampling(), rl.ImportanceSampling(weighted=True)):
        values = rl.predict(other, method, RUNS, 100, 0.0, checkpoints=[1, 100]).values[..., hand]
        errors = "{:.3f}, {:.3f}".format(*((values - exact) ** 2).mean(axis=0))
        yield ["Example 5.4", f"{method.name}: squared error after 1 and 100 games", NOT_READ, errors]
    yield ["Example 5.5", "Exact value", 1, f"{loop.true_values()[0]:g}"]
    variance = rl.return_variance(loop)[0]
    yield ["Example 5.5", "Variance of an ordinary return", "infinite", "infinite" if np.isinf(variance) else variance]


def examples_6_7_and_9_1() -> Iterator[list[object]]:
    for agent in (rl.QLearning(alpha=0.1, max_steps=2), rl.DoubleQLearning(alpha=0.1, max_steps=2)):
        left = rl.control(rl.maximisation_bias(), agent, RUNS, 300).action_share(0)
        shares = f"{left.max():.0%}, {left[-10:].mean():.0%}"
        yield ["Example 6.7", f"{agent.name}: runs going left, at most and near episode 300", NOT_READ, shares]
    seen = rl.jumping_walk().in_groups(10)
    for lam, method in ((1, rl.MonteCarlo("every", 2e-5)), (0, rl.NStepTD(1, 2e-4))):
        limit = np.sqrt(seen.visit_weights() @ (rl.limit_values(seen, lam) - seen.true_values()) ** 2)
        error = rl.predict(seen, method, 10, 100_000, 0.0, checkpoints=[100_000], weighting="visits").rmse.mean()
        quantity = f"{method.name}: error after 100,000 episodes, and of its exact limit"
        yield ["Example 9.2" if method.bootstraps else "Example 9.1", quantity, NOT_READ, f"{error:.3f}, {limit:.3f}"]


def walks_and_cliff() -> Iterator[list[object]]:
    for figure, method, error in AT_EPISODE_100:
        name = method.name + (f", α = {method.alpha:g}" if hasattr(method, "alpha") else "")
        lab = rl.predict(rl.RandomWalk(), method, RUNS).rmse[:, -1].mean()
        yield [figure, f"{name}: error at episode 100", error, f"{lab:.3f}"]
    for figure, method, book in LOWEST_ERRORS:
        curve = rl.sweep_alphas(rl.RandomWalk(19, left_reward=-1), [method], runs=RUNS)
        yield [
            figure,
            f"{method.name}: lowest error, at α",
            book,
            f"{curve.rmse.min():.3f} at {curve.alphas[curve.rmse.argmin()]:g}",
        ]
    for agent, book in EARLY_RETURNS.items():
        sweep = rl.sweep_agents(rl.Grid.cliff(), [agent], "alpha", [k / 10 for k in range(1, 11)], RUNS, 100)
        early = sweep.early.mean(axis=0)[0]
        lab_best = f"−{-early.max():.1f} at {sweep.settings[early.argmax()]:g}"
        yield ["Figure 6.3", f"{agent.name}: best return over 100 episodes, at α", book, lab_best]
    for agent, book in LATE_RETURNS.items():
        late = rl.control(rl.Grid.cliff(), agent, 10, 100_000).returns.mean()
        yield ["Figure 6.3", f"{agent.name}, α = {agent.alpha:g}: return over 100,000 episodes", book, f"−{-late:.1f}"]


if __name__ == "__main__":
    print_table(["Figure", "Quantity", "Book", "Lab"], [*chapter_5(), *walks_and_cliff(), *examples_6_7_and_9_1()])
