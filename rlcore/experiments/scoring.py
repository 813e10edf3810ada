"""When values are scored, and how their error is measured."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.worlds.chain import Chain

Weighting: TypeAlias = Literal["uniform", "visits"]


@dataclass(frozen=True, eq=False)
class Yardstick:
    """The mean squared error over the scored states, worked out from a value a label at a cost that follows the labels.

    It is each label's error against the mean true value of its states, plus what no value a label can remove.
    """

    labels: Ints  # (n_states,)
    weights: Floats  # (n_labels,)
    truth: Floats  # (n_labels,)
    floor: float

    @staticmethod
    def of(chain: Chain, weighting: Weighting) -> "Yardstick":
        checks.one_of("weighting", weighting, get_args(Weighting))
        n, truth, scored = chain.n_states, chain.true_values(), chain.scored
        if not scored.any():
            raise ValueError(
                f"Every episode starts in a terminal state, such as {chain.state_names[chain.start]}, so there is "
                "nothing to learn. Start in another state."
            )
        weights = chain.visit_weights() if weighting == "visits" else scored / scored.sum()
        if chain.labels is None:
            return Yardstick(np.arange(n), weights, truth, 0.0)
        totals = np.bincount(chain.labels, weights).astype(float)
        means = np.bincount(chain.labels, weights * truth) / np.where(totals > 0, totals, 1)
        return Yardstick(chain.labels, totals, means, float(weights @ (truth - means[chain.labels]) ** 2))

    def error(self, values: Floats) -> float:
        return float(np.sqrt(self.floor + self.weights @ (values - self.truth) ** 2))

    def per_label(self, name: str, by_state: Floats) -> Floats:
        by_label = np.empty(len(self.truth))
        by_label[self.labels] = by_state
        if (by_label[self.labels] != by_state).any():
            raise ValueError(f"{name} must be the same for states that share a label")
        return by_label
