"""The library's own methods, applied to a problem's small numbers."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rlcore.experiments.learning import learn, record
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.prediction import OnlineMethod
from rlcore.worlds.episode import Episode

T = TypeVar("T")


def pick(rng: Random, options: Sequence[T]) -> T:
    # Of all Random's methods, only random() is promised to give the same numbers in every Python.
    return options[int(rng.random() * len(options))]


def picks(rng: Random, options: Sequence[T], count: int) -> list[T]:
    return [pick(rng, options) for _ in range(count)]


def shuffled(rng: Random, *options: str) -> tuple[str, ...]:
    return tuple(sorted(options, key=lambda _: rng.random()))


def targets_of(
    method: OnlineMethod, rewards: Sequence[float], gamma: float, values: Sequence[float] = ()
) -> list[float]:
    """Each step's target, on a path that revisits no state."""
    episode = Episode(range(len(rewards)), rewards)
    return record(method, [episode], len(rewards), gamma, values or 0.0).updates["target"].tolist()


def returns_of(rewards: Sequence[float], gamma: float = 1.0) -> list[float]:
    return targets_of(MonteCarlo(), rewards, gamma)


def running_means(returns: Sequence[float]) -> list[float]:
    return record(MonteCarlo(), [Episode([0], [g]) for g in returns], 1).updates["new"].tolist()


def moved(value: float, target: float, alpha: float) -> float:
    return float(learn(MonteCarlo(alpha=alpha), [Episode([0], [target])], 1, initial=value)[0])


def td_update(value: float, reward: float, next_value: float | None, alpha: float, gamma: float) -> float:
    """`next_value` is None if the episode ends."""
    episode = Episode([0], [reward], cut_at=None if next_value is None else 1)
    return float(learn(NStepTD(1, alpha), [episode], 2, gamma, [value, next_value or 0.0])[0])
