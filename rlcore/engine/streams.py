"""Random numbers with no global state: SplitMix64, started afresh for each episode of each run."""

import numpy as np

from rlcore.engine.compiler import inline

_INCREMENT = np.uint64(0x9E3779B97F4A7C15)


@inline
def draw(stream: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The stream's next state, and 64 random bits."""
    stream += _INCREMENT
    bits = (stream ^ (stream >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return stream, bits ^ (bits >> np.uint64(31))


@inline
def open_stream(seed: int, run: int, episode: int) -> np.uint64:
    stream = draw(np.uint64(seed))[1]
    stream = draw(stream ^ np.uint64(run))[1]
    return draw(stream ^ np.uint64(episode))[1]


@inline
def uniform(bits: np.uint64) -> float:
    """A number in [0, 1)."""
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53
