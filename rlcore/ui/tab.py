"""A tab of a page: one question, the view that answers it, its controls, and the questions to try next."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from rlcore.ui.answer import Answer, Onward
from rlcore.ui.controls import Choice, Control, Given, Text, resolve
from rlcore.ui.settings import Settings
from rlcore.ui.visit import S


class Preset:
    """A question to guess at, its answer, and the settings that show it.

    `claim` takes the view's verdict and says whether the answer is true of it. The page gives the answer only if so.
    """

    def __init__(self, question: str, answer: str, *choices: Choice, claim: Callable[[Any], object]) -> None:
        self.question, self.answer, self.choices, self.claim = question, answer, choices, claim


@dataclass(frozen=True)
class Tab(Generic[S]):
    name: str  # in a link, so it never changes
    label: str
    question: Given[str]  # a function of the settings where the tab has several looks
    view: Callable[[S], Answer]
    front: Sequence[Control[Any]] = ()  # beside the picture: at most three at a time
    more: Sequence[Control[Any]] = ()  # under "More settings"
    _: KW_ONLY
    presets: Sequence[Preset] = ()  # at most three, with those of `elsewhere`
    elsewhere: Sequence[Onward] = ()  # questions to try that another view answers
    book: Sequence[Preset] = ()  # Sutton & Barto's figures, under "More settings"
    box: Text | None = None  # the visitor's own text, above the other controls
    under_box: Callable[[S], None] | None = None  # may depend only on the text, as sliders do not redraw it
    topics: str = ""  # further words by which a search of the index finds it
    example: Sequence[Choice] = ()  # for the index, where the defaults would not show the tab's point

    @property
    def _boxes(self) -> list[Text]:
        box = self.box  # type: ignore[call-overload]  # mypy takes it for a setting of the tab
        return [box] if box else []

    @property
    def controls(self) -> list[Control[Any]]:
        return [*self._boxes, *self.front, *self.more]

    def box_in_view(self, s: S) -> Text | None:
        return next((box for box in self._boxes if resolve(box.enabled, s) and not s.projector), None)

    def choices_of(self, preset: Preset) -> tuple[Choice, ...]:
        return Settings.tab.at(self.name), *preset.choices

    def standing_preset(self, s: S) -> Preset | None:
        """The one whose settings are in force. A new sample leaves it standing."""
        names = [control.name for control in self.controls if control.name != Settings.seed.name]
        for preset in (*self.presets, *self.book):
            asked = s.afresh(*self.choices_of(preset))
            if all(getattr(s, name) == getattr(asked, name) for name in names):
                return preset
        return None

    def question_for(self, s: S) -> str:
        """The one that the visitor clicked, while its settings stand, and otherwise the tab's own."""
        preset = self.standing_preset(s)
        return preset.question if preset and preset in self.presets else resolve(self.question, s)
