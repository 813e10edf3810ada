"""The lab's values beside those read from Sutton & Barto's figures.

python -m benchmarks.book
"""

from collections.abc import Iterator

import rlcore as rl
from benchmarks.report import print_table

RUNS = 2000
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
    ("Figure 12.6", rl.TDLambda(0.8), "not read"),
    ("Figure 12.8", rl.TDLambda(0.8, trace="true-online"), "not read"),
]
EARLY_RETURNS = {rl.ExpectedSarsa(): "−44 at 1", rl.Sarsa(): "−69 at 0.9", rl.QLearning(): "−73 at 0.9"}
LATE_RETURNS = {rl.ExpectedSarsa(): "−21", rl.Sarsa(alpha=0.1): "−22", rl.Sarsa(): "−27", rl.QLearning(): "−51"}


def rows() -> Iterator[list[object]]:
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
    print_table(["Figure", "Quantity", "Book", "Lab"], rows())
