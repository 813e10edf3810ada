"""The controls that the cliff and a visitor's own map share, and the agents that they stand for."""

from dataclasses import fields
from typing import Any, ClassVar

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Several, Slider, Steps, Switch
from rlcore.ui.settings import Settings
from rlcore.ui.text import BadInputError
from rlcore.ui.walk_settings import MethodSettings, alpha_of

ROUTES, INSIDE, GREEDY, SWEEPS = "routes", "inside", "exploring", "exploring"
MEAN, MEDIAN = "Mean", "Median"
VALUES, VISITS = "Values", "Visits and falls"
_KINDS = {str(kind.name): kind for kind in rl.agent_kinds()}


class AgentSettings(Settings):
    agents = Several("Agents (up to four)", ["SARSA", "Q-learning"], list(_KINDS), most=4)
    epsilon = Slider("Exploration ε", 0.1, 0.0, 0.5, 0.01, help="The chance of a random action at each step.")
    alpha = MethodSettings.alpha.but(
        default=0.5, low=0.05, step=0.05, help="Monte Carlo has its own, in More settings."
    )
    episodes = Steps("Episodes", 500, (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000))
    summary = Switch("Across runs", MEAN, (MEAN, MEDIAN), help="A few disastrous runs can dominate a mean.")
    colour = Switch("Colour", VALUES, (VALUES, VISITS))
    look = Look(
        "Show", "episodes", {"episodes": "Episode by episode", "sweep": "At every α or ε"}, reset_by=[Settings.tab]
    )
    swept = Switch("Sweep over", "α", ("α", "ε"))
    window = Slider("Smoothing window", 10, 1, 100, 1)
    decay = Steps("After each episode, multiply ε by", 1.0, (0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1.0))
    gamma = MethodSettings.gamma.but()
    initial = Slider("Initial Q", 0, -100, 20, 5)
    cap = Steps("Step cap", 1000, (20, 50, 100, 200, 500, 1000, 2000, 5000), help="An episode is cut off here.")
    mc_alpha = MethodSettings.mc_alpha.but(default=0.1)
    visits = MethodSettings.visits.but()
    n = MethodSettings.n.but(label="n of n-step SARSA")
    lam = MethodSettings.lam.but(label="λ of SARSA(λ) and Q(λ)")
    runs = MethodSettings.runs.but(default=50, options=(5, 10, 20, 50, 100, 200, 500))

    page: ClassVar[str]
    # The width of the pictures' column on a laptop, in pixels.
    room = 950

    @property
    def by_median(self) -> bool:
        return self.summary == MEDIAN

    def grid(self) -> Call[rl.Grid]:
        raise NotImplementedError

    def learners(self) -> list[rl.Agent]:
        if not self.agents:
            raise BadInputError("Choose the agents to compare.")
        return [self._learner(_KINDS[name]) for name in self.agents]

    def comparison(self, evaluations: int = 0) -> Call[rl.AgentComparison]:
        size = {"runs": self.runs, "episodes": self.episodes, "seed": self.seed, "evaluations": evaluations}
        return Call("comparison", rl.compare_agents, self.grid().as_argument, self.learners(), **size)

    def _learner(self, kind: type[rl.Agent]) -> rl.Agent:
        offered: dict[str, Any] = {
            name: getattr(self, name) for name in ("epsilon", "gamma", "initial", "visits", "n", "lam")
        }
        alpha = alpha_of(self.mc_alpha) if kind.can_average else self.alpha
        offered |= {"alpha": alpha, "epsilon_decay": self.decay, "max_steps": self.cap}
        return kind(**{field.name: offered[field.name] for field in fields(kind) if field.name in offered})


class Cliff(AgentSettings):
    prefix = page = "cliff"

    def grid(self) -> Call[rl.Grid]:
        return Call("grid", rl.Grid.cliff)
