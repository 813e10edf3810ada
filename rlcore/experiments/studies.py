"""Several agents side by side in one world."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from rlcore import checks, stats
from rlcore.arrays import Flags, Floats, Ints
from rlcore.charted import Charted
from rlcore.engine.jobs import MAX_EPISODES, in_stages
from rlcore.experiments.control import Training, control
from rlcore.experiments.routes import Census, Snapshots, take_census, watch
from rlcore.experiments.trainer import Trainer, require_room
from rlcore.frames import finite, tidy
from rlcore.methods.agent import Agent
from rlcore.naming import distinct_names
from rlcore.worlds.models import MDPLike

EARLY_EPISODES = 100
LATE_SHARE = 0.2


def late_episodes(episodes: int) -> range:
    """The last fifth of training, as indices."""
    return range(episodes - max(1, round(LATE_SHARE * episodes)), episodes)


def late_mean(measure: Floats | Ints | Flags) -> Floats:
    """From (runs, episodes): each run's mean over the late episodes."""
    return measure[:, late_episodes(measure.shape[1]).start :].mean(axis=1)


def _trainers(grid: MDPLike, agents: Iterable[Agent], runs: int, episodes: int, seed: int) -> list[Trainer]:
    return [Trainer(grid, agent, runs, episodes, seed) for agent in checks.some("agents", agents)]


@dataclass(frozen=True, eq=False)
class AgentComparison(Charted):
    trainings: list[Training]
    censuses: list[Census]
    seed: int

    @property
    def names(self) -> list[str]:
        """One for each agent, and no two alike."""
        return distinct_names(training.agent for training in self.trainings)

    def to_frame(self) -> pd.DataFrame:
        """A row for each agent and episode, summarised across runs."""
        return pd.concat(map(_across_runs, self.trainings, self.names), ignore_index=True)


def _across_runs(training: Training, agent: str) -> pd.DataFrame:
    frame = pd.DataFrame({"agent": agent, "episode": training.episodes})
    frame["mean_return"], frame["stderr"] = training.returns.mean(axis=0), stats.stderr(training.returns)
    frame[["lower_quartile", "median_return", "upper_quartile"]] = stats.quantiles(training.returns, stats.QUARTILES).T
    for name, measure in (("length", training.lengths), ("falls", training.falls), ("cut", training.cut)):
        frame[name] = measure.mean(axis=0)
    evaluated = {
        "median_greedy_return": finite(stats.median(training.greedy_returns)),
        "arrives": training.arrives.mean(axis=0),
    }
    return frame.join(pd.DataFrame(evaluated, index=training.checkpoints - 1))


def compare_agents(
    grid: MDPLike, agents: Iterable[Agent], runs: int = 50, episodes: int = 500, seed: int = 0, evaluations: int = 0
) -> AgentComparison:
    """`control` for each agent, and a census of the greedy policies that its runs end with."""
    trainers = _trainers(grid, agents, runs, episodes, seed)
    evaluated = 1 + min(checks.whole("evaluations", evaluations, 0, MAX_EPISODES), episodes)
    require_room(trainers, numbers=len(trainers) * trainers[0].numbers(), evaluations=evaluated)
    trainings = in_stages(lambda k: control(grid, trainers[k].agent, runs, episodes, seed, evaluations), len(trainers))
    return AgentComparison(trainings, [take_census(training) for training in trainings], seed)


@dataclass(frozen=True, eq=False)
class TypicalRuns:
    snapshots: list[Snapshots]
    censuses: list[Census]

    def to_frame(self) -> pd.DataFrame:
        named = zip(self.snapshots, distinct_names(each.agent for each in self.snapshots), strict=True)
        return pd.concat([each.to_frame().assign(agent=name) for each, name in named], ignore_index=True)


def watch_typical(
    comparison: AgentComparison, snapshots: int = 16, checkpoints: Sequence[int] | None = None
) -> TypicalRuns:
    """`watch` each agent's typical run."""
    watched = [
        watch(
            training.grid, training.agent, census.run, len(training.episodes), comparison.seed, snapshots, checkpoints
        )
        for training, census in zip(comparison.trainings, comparison.censuses, strict=True)
    ]
    return TypicalRuns(watched, comparison.censuses)


@dataclass(frozen=True, eq=False)
class AgentSweep:
    """Mean return per episode, over the first 100 episodes and over the last fifth."""

    agents: list[Agent]
    parameter: str
    settings: Floats  # (settings,)
    early: Floats  # (runs, agents, settings)
    late: Floats  # (runs, agents, settings)
    late_cut: Floats  # (runs, agents, settings): the share of the late episodes that the step cap cut off

    def to_frame(self) -> pd.DataFrame:
        names = np.array(distinct_names(self.agents, swept=self.parameter))[:, None]
        columns = {"agent": names, self.parameter: self.settings, "early": self.early, "late": self.late}
        return tidy(("run",), **columns)


def sweep_agents(
    grid: MDPLike,
    agents: Iterable[Agent],
    parameter: Literal["alpha", "epsilon"],
    settings: Sequence[float],
    runs: int = 50,
    episodes: int = 500,
    seed: int = 0,
) -> AgentSweep:
    """Each agent at each setting of one parameter."""
    checks.one_of("parameter", parameter, ("alpha", "epsilon"))
    agents = [trainer.agent for trainer in _trainers(grid, agents, runs, episodes, seed)]
    changes: list[dict[str, Any]] = [{parameter: setting} for setting in checks.some("settings", settings)]
    variants = [replace(agent, **change) for agent in agents for change in changes]
    trainers = _trainers(grid, variants, runs, episodes, seed)
    require_room(trainers, numbers=trainers[0].numbers())

    def score(index: int) -> tuple[Floats, Floats, Floats]:
        training = control(grid, variants[index], runs, episodes, seed)
        return training.returns[:, :EARLY_EPISODES].mean(axis=1), late_mean(training.returns), late_mean(training.cut)

    scores = np.reshape(in_stages(score, len(variants)), (len(agents), len(changes), 3, -1))
    # Sums follow the layout in memory. A copy has the layout that it will have after pickling.
    return AgentSweep(agents, parameter, np.array(settings, dtype=float), *scores.transpose(2, 3, 0, 1).copy())
