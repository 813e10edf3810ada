"""One episode to look at closely, after some earlier ones, and its replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.jobs import MAX_EPISODES
from rlcore.experiments.learning import Record, learn, record
from rlcore.experiments.sampling import Experiment, read_episode, sample_episodes
from rlcore.methods.prediction import Method, OnlineMethod
from rlcore.reading.episodes import EpisodeLog
from rlcore.worlds.episode import MAX_EPISODE_STEPS, Episode
from rlcore.worlds.walk import RandomWalk

CANDIDATES = 200


@dataclass(frozen=True)
class Scene:
    earlier: Sequence[Episode]
    episode: Episode
    state_names: Sequence[str]
    gamma: float
    initial: float

    def values_before(self, method: Method) -> Floats:
        return learn(method, self.earlier, len(self.state_names), self.gamma, self.initial)

    def record(self, method: OnlineMethod, values: Floats | None = None) -> Record:
        """The episode's updates, from `values` or else from what the method made of the earlier episodes."""
        earlier, initial = (self.earlier, self.initial) if values is None else ((), values)
        return record(method, [*earlier, self.episode], len(self.state_names), self.gamma, initial, len(earlier))


def sampled_scene(walk: RandomWalk, after: int = 3, steps: int = 7, initial: float = 0.5, seed: int = 0) -> Scene:
    """Of 200 sampled episodes, the one nearest to `steps` long, to follow `after` others."""
    after, steps = checks.whole("after", after, 0, MAX_EPISODES), checks.whole("steps", steps, 1, MAX_EPISODE_STEPS)
    experiment = Experiment(walk, 1, CANDIDATES, initial, seed)
    experiment.require_size((), kept=0)
    tape = experiment.sample(range(1, 2))
    episode = read_episode(tape, int(np.abs(np.diff(tape.bounds) - steps).argmin()), walk.n_states)
    return Scene(sample_episodes(walk, after, seed) if after else [], episode, walk.state_names, walk.gamma, initial)


def typed_scene(log: EpisodeLog, index: int = 0, gamma: float = 1.0, initial: float = 0.0) -> Scene:
    """Episode `index` of a log, after those before it."""
    index = checks.whole("index", index, 0, len(log.episodes) - 1)
    return Scene(log.episodes[:index], log.episodes[index], log.state_names, gamma, initial)


@dataclass(frozen=True, eq=False)
class Replay:
    scene: Scene
    records: list[Record]

    @property
    def frames(self) -> list[Ints]:
        """For each record, the frame in which each update plays.

        Frame t is the arrival after t steps. Updates that wait for the end then get a frame each.
        """
        times = [each.updates["time"].to_numpy() for each in self.records]
        return [time + np.arange(len(time)) - np.searchsorted(time, time) for time in times]

    def to_frame(self) -> pd.DataFrame:
        frame = pd.concat([each.to_frame() for each in self.records], ignore_index=True)
        return frame.assign(state=[self.scene.state_names[state] for state in frame["state"]])


def replay(scene: Scene, methods: Iterable[OnlineMethod]) -> Replay:
    return Replay(scene, [scene.record(method) for method in checks.some("methods", methods)])
