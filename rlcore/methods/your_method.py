"""A student's own update function, as a method that races the lab's. It runs their code, so no page may use it."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE
from rlcore.methods.prediction import OnlineMethod
from rlcore.methods.your_function import Update, YourFunction, checked_update, own_settings


def your_rule(
    V: Pointer, episode: Steps, alpha: float, gamma: float, function: YourFunction, own: dict[str, Any], counts: Floats
) -> None:
    terminal = len(counts) - 1
    columns = episode.states.tolist(), episode.rewards.tolist(), episode.next_states.tolist()
    steps = [(s, 0, reward, s_next, s_next == terminal) for s, reward, s_next in zip(*columns, strict=True)]
    table = V[: terminal + 1].copy()  # so that no slip can reach the engine's own numbers
    function.learn(table, steps, {"alpha": float(alpha), "gamma": gamma, **own}, counts)
    V[:terminal] = table[:terminal]


@dataclass(frozen=True, repr=False)
class YourMethod(OnlineMethod):
    """Runs `update`, the function that `check` takes, in plain Python on the episodes that the other methods see.

    Give `n`, `lam`, `epsilon` or `power` if the function asks for it. One that does not ask for `alpha` has none.
    """

    update: Update = field(hash=False)
    alpha: float | None = 0.1
    name: str = "Your method"
    _: KW_ONLY
    n: int | None = None
    lam: float | None = None
    epsilon: float | None = None
    power: float | None = None

    rule = staticmethod(your_rule)
    is_compiled = False
    equation = r"V \leftarrow \text{update}(V, \text{steps})"
    colour = "red"
    bootstraps = True  # for all that the lab knows
    wait = WHOLE_EPISODE  # it is given each episode whole

    def __post_init__(self) -> None:
        checked_update(self.update)
        checks.instance("name", self.name, str, "text")
        own = {
            name: checks.whole(name, value, 1, WHOLE_EPISODE) if name == "n" else checks.fraction(name, value)
            for name, value in own_settings(self).items()
        }
        function = YourFunction(self.update, own)
        for name in own:
            if not function.takes(name):
                raise ValueError(f"{name} was given, but the function has no parameter of that name to take it")
        alpha = None if self.alpha is None else checks.fraction("alpha", self.alpha)
        checks.settle(self, alpha=alpha if function.takes("alpha") else None, **own)

    def __repr__(self) -> str:
        settings = {"alpha": self.alpha, "name": self.name, **own_settings(self)}
        return f"YourMethod({self._function_name}, {', '.join(f'{key}={each!r}' for key, each in settings.items())})"

    @property
    def _function_name(self) -> str:
        return getattr(self.update, "__name__", type(self.update).__name__)

    @property
    def settings(self) -> dict[str, Any]:
        return {"name": self.name, "update": self._function_name, **own_settings(self)}

    def memory(self, task: Task) -> int:
        return task.n_states + 1

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[YourFunction, dict[str, Any], Floats]:
        own = own_settings(self)
        return YourFunction(self.update, own), own | ({"alpha": None} if self.alpha is None else {}), memory

    # These were measured on TD(0) and TD(λ) as students write them.
    def work_per_step(self, task: Task) -> float:
        return 1000.0 + task.n_states / 2

    def work_per_reading(self, task: Task) -> float:
        return 2000.0 + 250 * task.n_states
