"""What goes wrong without importance sampling."""

from dataclasses import dataclass

from rlcore.methods.monte_carlo import MonteCarlo


@dataclass(frozen=True)
class Uncorrected(MonteCarlo):
    """Monte Carlo that takes another policy's episodes and ignores their ratios. So it learns that policy's values."""

    name = "Uncorrected Monte Carlo"
    short_name = "Uncorrected"
    uses_ratios = True
    colour = "gray"
    limit_lam = None
