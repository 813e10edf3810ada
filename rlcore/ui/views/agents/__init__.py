"""The settings that the cliff and a visitor's own map share, and the agents that they stand for."""

from dataclasses import fields
from typing import Any, ClassVar
from urllib.parse import urlencode

import rlcore as rl
from rlcore.charts.earnings import return_span
from rlcore.charts.parts import Span
from rlcore.charts.routes import LEAST_EPSILON
from rlcore.experiments.studies import late_episodes
from rlcore.ui.answer import Onward
from rlcore.ui.calls import Call
from rlcore.ui.controls import Choice, Look, Several, Slider, Steps, Switch
from rlcore.ui.settings import Settings
from rlcore.ui.text import BadInputError
from rlcore.ui.walk_settings import MethodSettings, alpha_of

MEAN, MEDIAN = "Mean", "Median"
VALUES, VISITS = "Values", "Visits and falls"
_KINDS = {str(kind.name): kind for kind in rl.agent_kinds()}
_LOOKS = {
    "routes": {"routes": "Routes"},
    "inside": {"loop": "One early episode", "values": "All of training"},
    "exploring": {"episodes": "Episode by episode", "sweep": "At every α or ε"},
}


def _trains(s: "AgentSettings") -> bool:
    """The loop is one episode of two agents, so most settings have no part in it."""
    return s.look != "loop"


def _has_returns(s: "AgentSettings") -> bool:
    return s.look in ("routes", "episodes")


def _is_free(symbol: str) -> Any:
    return lambda s: s.look != "sweep" or s.swept != symbol


def _any_agent_has(setting: str) -> Any:
    return lambda s: _trains(s) and any(field.name == setting for name in s.agents for field in fields(_KINDS[name]))


class AgentSettings(Settings):
    look = Look("Show", lambda s: next(iter(_LOOKS[s.tab])), lambda s: _LOOKS[s.tab], reset_by=[Settings.tab])
    frame = Settings.frame.but(reset_by=[Settings.tab, look])
    agents = Several("Agents", ["SARSA", "Q-learning"], list(_KINDS), most=4, enabled=_trains)
    swept = Switch("Vary", "α", ("α", "ε"), enabled=lambda s: s.look == "sweep")
    epsilon = Slider("Chance of a random move ε", 0.1, 0.0, 0.5, 0.01, enabled=_is_free("ε"))
    alpha = MethodSettings.alpha.but(default=0.5, low=0.05, step=0.05, enabled=_is_free("α"))
    episodes = Steps("Episodes", 500, (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000), enabled=_trains)
    summary = Switch("Across runs", MEAN, (MEAN, MEDIAN), help="A few disastrous runs can dominate a mean.")
    colour = Switch("Cells show", VALUES, (VALUES, VISITS), enabled=_trains)
    window = Slider("Episodes averaged in a curve", 10, 1, 100, 1, enabled=_has_returns)
    decay = Steps("After each episode, multiply ε by", 1.0, (0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1.0), enabled=_trains)
    gamma = MethodSettings.gamma.but()
    initial = Slider("First guess at each value", 0, -100, 20, 5)
    cap = Steps("Step cap", 1000, (20, 50, 100, 200, 500, 1000, 2000, 5000), help="An episode is cut off here.")
    mc_alpha = MethodSettings.mc_alpha.but(default=0.1, enabled=_any_agent_has("visits"))
    visits = MethodSettings.visits.but(enabled=_any_agent_has("visits"))
    n = MethodSettings.n.but(enabled=_any_agent_has("n"))
    lam = MethodSettings.lam.but(enabled=_any_agent_has("lam"))
    runs = MethodSettings.runs.but(default=50, options=(5, 10, 20, 50, 100, 200, 500), enabled=_trains)

    page: ClassVar[str]
    room: ClassVar[int]  # the width of the pictures' column on a laptop, in pixels

    @property
    def by_median(self) -> bool:
        return self.summary == MEDIAN

    @property
    def late_epsilon(self) -> float:
        return self.epsilon * self.decay ** late_episodes(self.episodes).start

    @property
    def still_explores(self) -> bool:
        return self.late_epsilon >= LEAST_EPSILON

    def grid(self) -> Call[rl.Grid]:
        raise NotImplementedError

    def learners(self) -> list[rl.Agent]:
        if not self.agents:
            raise BadInputError("Choose the agents to compare.")
        return [self.learner(_KINDS[name]) for name in self.agents]

    def learner(self, kind: type[rl.Agent]) -> rl.Agent:
        offered = {name: getattr(self, name) for name in ("epsilon", "gamma", "initial", "visits", "n", "lam")}
        alpha = alpha_of(self.mc_alpha) if kind.can_average else self.alpha
        offered |= {"alpha": alpha, "epsilon_decay": self.decay, "max_steps": self.cap}
        return kind(**{field.name: offered[field.name] for field in fields(kind) if field.name in offered})

    def comparison(self, evaluations: int = 0) -> Call[rl.AgentComparison]:
        size = {"runs": self.runs, "episodes": self.episodes, "seed": self.seed, "evaluations": evaluations}
        return Call("comparison", rl.compare_agents, self.grid().as_argument, self.learners(), **size)

    def board_height(self, abreast: int, tallest: int) -> int:
        """With its title."""
        rows, columns = self.grid().result.shape
        return 32 + round(min(rows * min((self.room / abreast - 12) / columns, 70), max(tallest, 11 * rows)))

    def return_scale(self, log: bool = False) -> tuple[Span, bool]:
        """The least span, and whether it is a log scale. Where steps cost much, an agent that looks further ahead
        can lose a hundred times what the others do."""
        low, high = return_span(self.grid().result)
        if low <= -20 and (log or not all(agent.looks_one_step for agent in self.learners())):
            return (low, round(low / 7.5, 2)), True
        return (low, high), False

    def onward(self, question: str, tab: str, *choices: Choice) -> Onward:
        """Another tab, with the same settings."""
        query = self.changed(Settings.tab.at(tab), *choices).link() | {self.key("tab"): [tab]}
        return Onward(question, f"{self.page}?{urlencode(query, doseq=True)}")


class Cliff(AgentSettings):
    prefix, page, room = "cliff", "cliff", 1000

    def grid(self) -> Call[rl.Grid]:
        return Call("grid", rl.Grid.cliff)


_S = AgentSettings
TRAINING = (_S.episodes, _S.decay, _S.gamma, _S.initial, _S.cap, _S.mc_alpha, _S.visits, _S.n, _S.lam, _S.runs, _S.seed)
