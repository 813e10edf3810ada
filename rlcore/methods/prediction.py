"""The prediction methods that have a step size to choose, and the pages' menu of them."""

from dataclasses import replace
from typing import Any, ClassVar, Self

from rlcore.methods.method import Method

SHRINKING_STEP_WORK = 5.0  # in steps of TD(0): raising N to a power takes longer than the update


def shrinking_step(power: float) -> str:
    """The LaTeX of a step size that shrinks with a state's count of updates, or is constant if `power` is 0."""
    return rf"\frac{{\alpha}}{{N(S_t)^{{{power:g}}}}}" if power else r"\alpha"


class OnlineMethod(Method):
    """A method with a setting named `alpha`."""

    alpha: float | None
    section: ClassVar[tuple[int, int]] = 99, 0  # of the book, which orders the menu

    @staticmethod
    def choices() -> dict[str, "OnlineMethod"]:
        """What it adds to the pages' menu of methods. Each label is part of the link format."""
        return {}

    @property
    def step_size(self) -> float | None:
        return self.alpha

    @property
    def can_average(self) -> bool:
        """Whether `alpha` may be None, for the sample average."""
        return False

    def with_step_size(self, alpha: float | None) -> Self:
        change: dict[str, Any] = {"alpha": alpha}
        return replace(self, **change)


def method_menu() -> dict[str, OnlineMethod]:
    """The choices of every method that has been defined, by label and in the book's order."""
    kinds = [OnlineMethod]
    for kind in kinds:
        kinds += kind.__subclasses__()
    kinds.sort(key=lambda kind: kind.section)
    return {label: method for kind in kinds for label, method in kind.choices().items()}
