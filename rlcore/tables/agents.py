"""What agents earn. A curve's `value` is the mean or the median of the runs, and `low` and `high` are its band."""

from typing import Any

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.experiments.studies import AgentSweep, late_mean
from rlcore.frames import finite

_POINTS = 100


def centre(samples: Floats, median: bool) -> Floats:
    return stats.median(samples) if median else samples.mean(axis=0)


def late_results(comparison: rl.AgentComparison, median: bool = False) -> pd.DataFrame:
    """A row an agent: the last fifth of training, and the last greedy policy. One that may not end has no return."""
    rows = [
        {
            "agent": training.agent.name,
            "earns": float(centre(late_mean(training.returns), median)),
            "falls_in_100": 100 * late_mean(training.falls).mean(),
            "steps": late_mean(training.lengths).mean(),
            "late_cut": late_mean(training.cut).mean(),
            "cut_episodes": int(training.cut.sum()),
            "median_greedy_return": float(finite(stats.median(census.returns))),
            "greedy_arrives": sum(share for fate, share in census.shares.items() if fate.arrives),
            "commonest_route_steps": census.fate.steps,
            "commonest_route_share": census.shares[census.fate],
        }
        for training, census in zip(comparison.trainings, comparison.censuses, strict=True)
    ]
    return pd.DataFrame(rows)


def exact_returns(grid: rl.Grid, epsilon: float) -> pd.DataFrame:
    returns = [grid.best_return(), grid.best_return(epsilon), grid.optimal_q_return(epsilon)]
    policies = ["optimal", "best ε-greedy", "ε-greedy on the optimal Q"]
    return pd.DataFrame({"policy": policies, "return": finite(np.array(returns))})


def return_curves(
    comparison: rl.AgentComparison, window: int, median: bool = False, lowest: float | None = None
) -> pd.DataFrame:
    """Panel `training` and, if they were evaluated, panel `greedy`: empty where it is below all of the training.

    First episodes can be so bad that they flatten the rest. So a curve starts once it reaches `lowest`, or twice the
    worst of the second half of training if that is lower.
    """
    curves = []
    for training in comparison.trainings:
        limits = _limits(training.grid, training.agent, training.agent.epsilon)
        curves.append(_curve(training, "training", training.returns, window, median).assign(**limits))
    if lowest is not None:
        lowest = min(lowest, *(2 * curve["value"][len(curve) // 2 :].min() for curve in curves))
        curves = [curve[curve["value"].cummax() >= lowest] for curve in curves]
    floor = min(curve["low"].min() for curve in curves)
    for training in [each for each in comparison.trainings if len(each.checkpoints)]:
        greedy = stats.median(training.greedy_returns)
        rows = {"panel": "greedy", "agent": training.agent.name, "episode": training.checkpoints}
        value = np.where(greedy >= min(floor, limits["best"]) - 1e-9, greedy, np.nan)
        curves.append(pd.DataFrame(rows).assign(value=value, best=limits["best"]))
    return pd.concat(curves, ignore_index=True)


def measure_curves(comparison: rl.AgentComparison, measure: str, window: int, median: bool = False) -> pd.DataFrame:
    """Of a training's `falls`, `lengths`, `cut` or `arrives`. The last two are shares of the runs."""
    curves = []
    for training in comparison.trainings:
        if measure == "arrives":
            rows = {"panel": measure, "agent": training.agent.name, "episode": training.checkpoints}
            curves.append(pd.DataFrame(rows).assign(value=training.arrives.mean(axis=0)))
        else:
            curves.append(_curve(training, measure, getattr(training, measure), window, median and measure != "cut"))
    return pd.concat(curves, ignore_index=True)


def sweep_curves(grid: rl.Grid, sweep: AgentSweep, median: bool = False) -> pd.DataFrame:
    """Panels `early` and `late`."""
    curves = []
    for index, agent in enumerate(sweep.agents):
        epsilons = sweep.settings if sweep.parameter == "epsilon" else [agent.epsilon] * len(sweep.settings)
        limits = pd.DataFrame([_limits(grid, agent, epsilon) for epsilon in epsilons])
        for panel, returns in (("early", sweep.early), ("late", sweep.late)):
            rows = {"panel": panel, "agent": agent.name, sweep.parameter: sweep.settings}
            curves.append(pd.DataFrame(rows | _banded(returns[:, index], median)).join(limits))
    return pd.concat(curves, ignore_index=True)


def first_episode(window: int, episodes: int) -> int:
    """A curve starts with its first full window, unless that would leave little."""
    return window if 5 * window <= episodes else 1


def _limits(grid: Any, agent: rl.Agent, epsilon: float) -> dict[str, float]:
    """A fading ε has no one best return."""
    exploring = grid.best_return(epsilon) if epsilon and agent.epsilon_decay == 1 else np.nan
    best, best_exploring = finite(np.array([grid.best_return(), exploring]))
    return {"best": best, "best_exploring": best_exploring}


def _curve(training: rl.Training, panel: str, measure: Any, window: int, median: bool) -> pd.DataFrame:
    first = first_episode(window, len(training.episodes)) - 1
    kept = np.unique(np.linspace(first, len(training.episodes) - 1, _POINTS).round().astype(int))
    rows = {"panel": panel, "agent": training.agent.name, "episode": training.episodes[kept]}
    return pd.DataFrame(rows | _banded(stats.smooth(measure, window)[:, kept], median))


def _banded(samples: Floats, median: bool) -> dict[str, Any]:
    if median:
        low, value, high = stats.quantiles(samples, stats.QUARTILES)
    else:
        value, error = samples.mean(axis=0), stats.stderr(samples)
        low, high = value - error, value + error
    return {"value": value, "low": low, "high": high}
