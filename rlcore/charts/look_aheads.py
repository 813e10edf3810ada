"""One colour for each look-ahead, wherever it is drawn."""

from collections.abc import Iterable

import numpy as np

# From TD's blue to Monte Carlo's orange. Short looks differ most in what they learn, so they differ most in colour.
_STEPS_AHEAD = (1, 2, 4, 8, 16, 512)
_COLOURS = np.array([(33, 112, 214), (0, 146, 170), (16, 143, 88), (112, 142, 16), (172, 124, 0), (214, 96, 24)])


def look_ahead_hues(symbol: str, labels: Iterable[str]) -> dict[str, str]:
    """For values of n or of λ. A λ has the colour of the n that it averages, and a word stands for the whole return."""
    return {label: _hue(_steps_ahead(symbol, label)) for label in labels}


def _steps_ahead(symbol: str, label: str) -> float:
    if label.isalpha() or (symbol, label) == ("λ", "1"):
        return np.inf
    return float(label) if symbol == "n" else 1 / (1 - float(label))


def _hue(steps: float) -> str:
    channels = (round(np.interp(np.log(steps), np.log(_STEPS_AHEAD), channel)) for channel in _COLOURS.T)
    return f"#{bytes(channels).hex()}"
