"""Where Monte Carlo and TD(0) settle if all episodes so far are replayed for ever: Sutton & Barto, section 6.3."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.elimination import new_solver
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.tally import Tally, solving_work
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE, Method
from rlcore.methods.monte_carlo import MonteCarlo, monte_carlo
from rlcore.methods.rule import VISITS, Visits


def batch_td(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, transitions: Tally) -> None:
    # Replaying TD(0) stops once each state's TD errors sum to 0, so solve for that directly.
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        transitions.add(s, reward, s_next)
    if episode.is_read:
        transitions.solve_for(V, gamma)  # V(s) = the mean of R + γV(S′) over the transitions from s


@dataclass(frozen=True)
class BatchTD(Method):
    """Where TD(0) settles if all episodes so far are replayed for ever: the values of their model."""

    name = "Batch TD(0)"
    equation = r"V(s) = \frac{1}{N(s)} \sum_{t:\,S_t = s} [\,R_{t+1} + \gamma V(S_{t+1})\,]"
    rule = staticmethod(batch_td)
    is_batch = True
    bootstraps = True
    wait = WHOLE_EPISODE
    habit = "replays all the episodes so far with TD(0) until the values stop changing"
    colour = "blue"
    limit_lam = 0.0

    def memory(self, task: Task) -> int:
        return int(task.layout.begins[-1])

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Tally]:
        return (Tally(memory, task.layout, new_solver(task.n_states)),)

    def work_per_reading(self, task: Task) -> float:
        return solving_work(task.layout)


@dataclass(frozen=True)
class BatchMonteCarlo(Method):
    """Where Monte Carlo settles if all episodes so far are replayed for ever: the mean return."""

    visits: Visits = "every"

    name = "Batch Monte Carlo"
    equation = r"V(s) = \frac{1}{N(s)} \sum_{t:\,S_t = s} G_t"
    rule = staticmethod(monte_carlo)
    is_batch = True
    bootstraps = False
    wait = WHOLE_EPISODE
    habit = "gives each state the mean of all the returns that have followed it"
    colour = "orange"

    def __post_init__(self) -> None:
        checks.one_of("visits", self.visits, VISITS)

    @property
    def limit_lam(self) -> float | None:
        return MonteCarlo(self.visits).limit_lam

    def memory(self, task: Task) -> int:
        return task.n_states

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Floats, bool, bool, float]:
        return MonteCarlo(self.visits, alpha=None).arguments(task, memory, longest)
