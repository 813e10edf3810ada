"""Summaries across runs. Runs are the first axis, and a diverged run's error is infinite."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rlcore.arrays import Floats

# A difference is clear beyond this many standard errors: Student's t at 95%, by degrees of freedom.
_DEGREES = (1, 2, 3, 4, 6, 9, 14, 19, 29, 59, 1000)
_T_95 = (12.71, 4.3, 3.18, 2.78, 2.45, 2.26, 2.14, 2.09, 2.05, 2.0, 1.96)
_ROUNDING = 1e-9
QUARTILES = (0.25, 0.5, 0.75)


def stderr(samples: Floats) -> Floats:
    """The standard error of the mean. It is infinite for one run, or if a run diverged."""
    if len(samples) < 2:
        return np.full(samples.shape[1:], np.inf)
    with np.errstate(invalid="ignore", over="ignore"):
        error = samples.std(axis=0, ddof=1) / np.sqrt(len(samples))
    return np.where(np.isnan(error), np.inf, error)


def clear_sign(differences: Floats) -> Floats:
    """+1 or −1 where the mean of paired differences is clear of the noise, else 0."""
    margin = np.interp(len(differences) - 1, _DEGREES, _T_95) * stderr(differences) + _ROUNDING
    with np.errstate(invalid="ignore"):
        mean = differences.mean(axis=0)
        return np.where(np.abs(mean) > margin, np.sign(mean), 0.0)


def quantiles(samples: Floats, shares: tuple[float, ...]) -> Floats:
    """(len(shares), ...). Each is one of the samples, so infinite ones do no harm."""
    ranks = np.rint(np.array(shares) * (len(samples) - 1)).astype(int)
    return np.sort(samples, axis=0)[ranks]


def median(samples: Floats) -> Floats:
    return quantiles(samples, (0.5,))[0]


def smooth(series: Floats, window: int) -> Floats:
    """Along the last axis, the mean of each value and those before it in the window."""
    sums = np.cumsum(series, axis=-1, dtype=float)
    sums[..., window:] -= sums[..., :-window].copy()
    return sums / np.minimum(np.arange(1, sums.shape[-1] + 1), window)


@dataclass(frozen=True, eq=False)
class Moments:
    """The mean and variance of estimates, and the true values that they estimate."""

    mean: Floats
    variance: Floats
    truth: Floats

    @classmethod
    def of(cls, samples: Floats, truth: ArrayLike) -> "Moments":
        return cls(samples.mean(axis=0), samples.var(axis=0), np.asarray(truth))

    def at(self, *index: int) -> "Moments":
        """The moments of one estimate."""
        return Moments(*(array[index] for array in np.broadcast_arrays(self.mean, self.variance, self.truth)))

    @property
    def bias(self) -> Floats:
        return self.mean - self.truth

    @property
    def mse(self) -> Floats:
        """Mean squared error = bias² + variance."""
        return self.bias**2 + self.variance


@dataclass(frozen=True, eq=False)
class Spread:
    """A mean and a sum of squares about it, which can be merged without losing a small variance beside a large mean."""

    count: int
    mean: Floats
    squares: Floats

    @classmethod
    def consuming(cls, samples: Floats) -> "Spread":
        """Of the samples, which are overwritten."""
        count, origin = len(samples), samples[0].copy()
        samples -= origin
        offset = samples.sum(axis=0) / count
        squares = np.einsum("r...,r...->...", samples, samples) - count * offset**2
        return cls(count, origin + offset, np.maximum(squares, 0))

    def merged(self, other: "Spread") -> "Spread":
        count, gap = self.count + other.count, other.mean - self.mean
        between = gap**2 * (self.count * other.count / count)
        return Spread(count, self.mean + gap * (other.count / count), self.squares + other.squares + between)
