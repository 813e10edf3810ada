"""A page's settings, and how they are written into a link and read back."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Self, TypeAlias, TypeVar
from urllib.parse import quote_plus, urlencode

from rlcore.ui.controls import Choice, Control, Frame, Memo, Seed, Tabs, Text, Toggle, resolve
from rlcore.ui.released import upgraded

T = TypeVar("T")
Query: TypeAlias = dict[str, list[str]]

# Servers and proxies commonly refuse a request line of 8 KB. This leaves room for the rest of the address.
LINK_BYTES = 7500


class Settings:
    """A page's subclass gives its prefix and its controls. A key in a link is `prefix_name`."""

    prefix: ClassVar[str]

    tab = Tabs("Tab", lambda s: next(iter(s.tabs)), lambda s: s.tabs)
    frame = Frame("Frame", None, reset_by=[tab])
    seed = Seed("Seed", 0, help="A whole number. The same seed gives the same episodes.")
    projector = Toggle("Projector", False)

    def __init__(self, tabs: Mapping[str, str], chosen: Iterable[Choice] = ()) -> None:
        """`tabs` gives the label for each tab's name."""
        self.tabs, self.chosen = tabs, dict(chosen)
        self._values: dict[str, Any] = {}

    @classmethod
    @cache
    def controls(cls) -> dict[str, Control[Any]]:
        """Those of a base class first, so that a control comes after those that it depends on."""
        found = (item for kind in reversed(cls.__mro__) for item in vars(kind).items())
        return {name: control for name, control in found if isinstance(control, Control)}

    @classmethod
    def key(cls, name: str) -> str:
        return name if name == Settings.projector.name else f"{cls.prefix}_{name}"

    def value_of(self, control: Control[T]) -> T:
        if (name := control.name) not in self._values:
            control, is_chosen = self.controls()[name], name in self.chosen  # a subclass may have its own
            self._values[name] = control.fit(self.chosen[name], self) if is_chosen else resolve(control.default, self)
        return self._values[name]

    def changed(self, *choices: Choice) -> Self:
        names, controls = {name for name, _ in choices}, self.controls()
        kept = [
            (name, value)
            for name, value in self.chosen.items()
            if name in controls and not any(other.name in names for other in controls[name].reset_by)
        ]
        return type(self)(self.tabs, [*kept, *choices])

    def afresh(self, *choices: Choice) -> Self:
        """The defaults with these choices. Typed text and the projector stay as they are."""
        lasting = [
            name for name, c in self.controls().items() if isinstance(c, Text) or name == Settings.projector.name
        ]
        return type(self)(self.tabs, [*((name, getattr(self, name)) for name in lasting), *choices])

    def link(self) -> Query:
        """All that is not at its default, but for text that would make the link too long."""
        return self._query(without=self.too_long_for_link())

    def too_long_for_link(self) -> list[Memo]:
        """The longest texts, until the rest fits."""
        texts = [control for control in self.controls().values() if isinstance(control, Memo)]
        texts.sort(key=lambda control: -len(quote_plus(self.value_of(control))))
        left_out: list[Memo] = []
        while texts and len(urlencode(self._query(without=left_out), doseq=True)) > LINK_BYTES:
            left_out.append(texts.pop(0))
        return left_out

    def _query(self, without: Sequence[Memo]) -> Query:
        return {
            self.key(name): control.write(self.value_of(control))
            for name, control in self.controls().items()
            if control not in without and self.value_of(control) != resolve(control.default, self)
        }

    @classmethod
    def from_link(
        cls, tabs: Mapping[str, str], link: Mapping[str, list[str]], kept: Iterable[Choice] = ()
    ) -> tuple[Self, Query]:
        """The settings, and what the link asks of this page in vain."""
        link = upgraded(cls.prefix, link)
        s, controls = cls(tabs, kept), {cls.key(name): control for name, control in cls.controls().items()}
        dropped = {key: texts for key, texts in link.items() if key.startswith(cls.key("")) and key not in controls}
        for key, control in controls.items():
            if key in link:
                value = control.read(link[key], s)
                if value is None or len(control.write(value)) < len(set(link[key])):
                    dropped[key] = link[key]
                if value is not None:
                    s = cls(tabs, [*s.chosen.items(), control.at(value)])
        return s, dropped
