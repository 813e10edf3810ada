"""When values are scored, and how their error is measured."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.worlds.chain import Chain

Weighting: TypeAlias = Literal["uniform", "visits"]


@dataclass(frozen=True, eq=False)
class Yardstick:
    """The mean squared error over the states, worked out from a value a label at a cost that follows the labels.

    It is each label's error against the mean true value of its states, plus what no value a label can remove.
    """

    labels: Ints  # (n_states,)
    weights: Floats  # (n_labels,)
    truth: Floats  # (n_labels,)
    floor: float

    @staticmethod
    def of(chain: Chain, weighting: Weighting) -> "Yardstick":
        checks.one_of("weighting", weighting, get_args(Weighting))
        n, truth = chain.n_states, chain.true_values()
        weights = chain.visit_weights() if weighting == "visits" else np.full(n, 1 / n)
        if chain.labels is None:
            return Yardstick(np.arange(n), weights, truth, 0.0)
        totals = np.bincount(chain.labels, weights).astype(float)
        means = np.bincount(chain.labels, weights * truth) / np.where(totals > 0, totals, 1)
        return Yardstick(chain.labels, totals, means, float(weights @ (truth - means[chain.labels]) ** 2))

    def error(self, values: Floats) -> float:
        return float(np.sqrt(self.floor + self.weights @ (values - self.truth) ** 2))

    def per_label(self, name: str, values: ArrayLike) -> Floats:
        """From one number for all states, or one for each."""
        by_state, by_label = checks.per_state(name, values, len(self.labels)), np.empty(len(self.truth))
        by_label[self.labels] = by_state
        if (by_label[self.labels] != by_state).any():
            raise ValueError(f"{name} must be the same for states that share a label")
        return by_label
