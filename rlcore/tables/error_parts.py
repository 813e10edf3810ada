"""Mean squared error, split into bias² and variance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats


def learned_parts(comparison: rl.Comparison, labels: Sequence[str]) -> pd.DataFrame:
    """Of the learned values, averaged over states and episodes. They are missing where a run diverged."""
    moments = [summary.moments for summary in comparison.summaries]
    return _parts(labels, *np.array([((m.bias[1:] ** 2).mean(), m.variance[1:].mean()) for m in moments]).T)


def _parts(labels: Sequence[str], squared_bias: Floats, variance: Floats) -> pd.DataFrame:
    columns = {"frame": np.arange(len(labels)), "label": labels, "bias_squared": squared_bias, "variance": variance}
    return pd.DataFrame(columns | {"mean_squared_error": squared_bias + variance})
