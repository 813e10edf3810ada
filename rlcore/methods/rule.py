"""What every prediction method and every agent has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

Visits: TypeAlias = Literal["first", "every"]
VISITS: tuple[Visits, ...] = get_args(Visits)
Rule: TypeAlias = Callable[..., object]


class Learner(ABC):
    """A subclass gives each of these as a property or, where no setting changes it, as a class attribute."""

    @property
    @abstractmethod
    def name(self) -> str:
        """As sentences and tables show it."""

    @property
    def short_name(self) -> str:
        """For a label on a chart. It leaves out the value of λ, so that the label stays as it is while λ moves."""
        return self.name

    @property
    def colour(self) -> str:
        """The name of its colour in every chart: orange, blue, green, violet, yellow, red, teal, slate or gray."""
        return "gray"

    @property
    @abstractmethod
    def equation(self) -> str:
        """The update, in LaTeX."""

    @property
    @abstractmethod
    def rule(self) -> Rule:
        """The plain Python function that makes the update: the very one that is compiled and run."""
