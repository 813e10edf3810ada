"""One episode to look at closely, after some earlier ones, and its replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.jobs import MAX_EPISODES
from rlcore.experiments.learning import Record, learn, record
from rlcore.experiments.sampling import Experiment, sample_episodes
from rlcore.methods.method import Method
from rlcore.reading.log import EpisodeLog
from rlcore.worlds.chain import Chain
from rlcore.worlds.episode import MAX_EPISODE_STEPS, Episode
from rlcore.worlds.models import ChainLike

CANDIDATES = 200


@dataclass(frozen=True)
class Scene:
    earlier: Sequence[Episode]
    episode: Episode
    state_names: Sequence[str]
    gamma: float
    initial: float
    terminal: Sequence[int] = ()  # states that are worth 0 whatever `initial` is

    @property
    def first_values(self) -> Floats:
        values = checks.per_state("initial", self.initial, len(self.state_names))
        values[list(self.terminal)] = 0.0
        return values

    def values_before(self, method: Method) -> Floats:
        return learn(method, self.earlier, len(self.state_names), self.gamma, self.first_values)

    def record(self, method: Method, values: Floats | None = None) -> Record:
        """The episode's updates, from `values` or else from what the method made of the earlier episodes."""
        earlier, initial = (self.earlier, self.first_values) if values is None else ((), values)
        return record(method, [*earlier, self.episode], len(self.state_names), self.gamma, initial, len(earlier))


def sampled_scene(walk: ChainLike, after: int = 3, steps: int = 7, initial: float = 0.5, seed: int = 0) -> Scene:
    """An episode of about `steps` steps, chosen from 200, that follows `after` earlier ones.

    If some states look alike, the scene shows them as one, as the learner sees them.
    """
    after, steps = checks.whole("after", after, 0, MAX_EPISODES), checks.whole("steps", steps, 1, MAX_EPISODE_STEPS)
    experiment = Experiment(walk, 1, CANDIDATES, initial, seed)
    if experiment.chain.ratios is not None:
        raise ValueError("A replay needs a policy's own episodes. For another policy's, see episode_ratios.")
    experiment.check((), kept=0)
    tape, outcomes = experiment.sample(range(1, 2))
    episode = experiment.read_episode(tape, outcomes, int(np.abs(np.diff(tape.bounds) - steps).argmin()))
    chain, earlier = experiment.chain, sample_episodes(walk, after, seed) if after else []
    terminal = np.unique(experiment.yardstick.labels[chain.terminal]).tolist()
    return _as_seen(Scene(earlier, episode, chain.state_names, chain.gamma, initial, terminal), chain)


def _as_seen(scene: Scene, chain: Chain) -> Scene:
    if (labels := chain.labels) is None:
        return scene

    def relabel(episode: Episode) -> Episode:
        cut_at = None if episode.cut_at is None else labels[episode.cut_at]
        return replace(episode, states=labels[list(episode.states)].tolist(), cut_at=cut_at)

    names = pd.Series(chain.state_names).groupby(labels).agg(" or ".join).tolist()
    return replace(scene, earlier=list(map(relabel, scene.earlier)), episode=relabel(scene.episode), state_names=names)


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


def replay(scene: Scene, methods: Iterable[Method]) -> Replay:
    return Replay(scene, [scene.record(method) for method in checks.some("methods", methods)])
