"""Episodes with names for their states and actions."""

from dataclasses import dataclass, field

import pandas as pd

from rlcore.reading.report import Skipped
from rlcore.words import count
from rlcore.worlds.episode import Episode


@dataclass(frozen=True)
class EpisodeLog:
    """Names are in order of first appearance, as first spelled. Logs are equal if they teach the same."""

    episodes: list[Episode]
    state_names: list[str]  # without terminal names
    action_names: list[str] = field(default_factory=list)
    endings: list[str] = field(default_factory=list, compare=False)  # each episode's terminal name, or ""
    skipped: list[Skipped] = field(default_factory=list, compare=False)
    layout: str = field(default="", compare=False)  # such as "state, action, reward"

    @property
    def n_steps(self) -> int:
        return sum(map(len, self.episodes))

    @property
    def n_cut(self) -> int:
        """How many episodes stopped before their end."""
        return sum(episode.cut_at is not None for episode in self.episodes)

    @property
    def terminal_names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.endings)))

    @property
    def summary(self) -> str:
        cut = f" ({self.n_cut:,} cut)" if self.n_cut else ""
        return f"{count(len(self.episodes), 'episode')}{cut}, {count(self.n_steps, 'step')}"

    def table(self) -> pd.DataFrame:
        """A row a step: episode, step, state, action, reward, next state and cut. Columns with no use are left out."""
        rows = []
        for index, episode in enumerate(self.episodes):
            states = [self.state_names[state] for state in (*episode.states, episode.cut_at) if state is not None]
            states.append((self.endings[index] if self.endings else "") or "(end)")
            for t, reward in enumerate(episode.rewards):
                action = self.action_names[episode.actions[t]] if episode.actions else ""
                is_cut = episode.cut_at is not None and t + 1 == len(episode)
                rows.append((index + 1, t + 1, states[t], action, reward, states[t + 1], is_cut))
        table = pd.DataFrame(rows, columns=["episode", "step", "state", "action", "reward", "next state", "cut"])
        return table.drop(columns=["action"] * (not self.action_names) + ["cut"] * (not self.n_cut))
