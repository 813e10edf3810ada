"""Controls as typed attributes of a page's settings.

On the class, `Walk.states` is the slider. On an instance, `s.states` is its value.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, overload

import streamlit as st

from rlcore.checks import MAX_SEED

if TYPE_CHECKING:
    from rlcore.ui.settings import Settings

T = TypeVar("T")
N = TypeVar("N", int, float)
# A value, or a function of the page's other settings.
Given: TypeAlias = T | Callable[[Any], T]
# A control's name, and a value for it.
Choice: TypeAlias = tuple[str, Any]


def resolve(given: Given[T], s: "Settings") -> T:
    return given(s) if callable(given) else given


def spell(value: object) -> str:
    """As the control shows it, which is how the link holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True, eq=False)
class Control(Generic[T]):
    label: str
    default: Given[T]
    _: KW_ONLY
    help: str | None = None
    enabled: Given[bool] = True  # it is drawn only while it has an effect
    reset_by: Sequence["Control[Any]"] = ()  # a change to one of these gives the value another meaning
    name: str = field(default="", init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        if self.name not in ("", name):
            raise TypeError(f"{name} is the same control as {self.name}. Copy it with but().")
        object.__setattr__(self, "name", name)

    @overload
    def __get__(self, s: None, owner: type) -> Self: ...
    @overload
    def __get__(self, s: "Settings", owner: type) -> T: ...
    def __get__(self, s: "Settings | None", owner: type) -> Self | T:
        return self if s is None else s.value_of(self)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def at(self, value: T) -> Choice:
        return self.name, value

    def offer(self, s: "Settings") -> Any:
        """The range or the options, as the other settings leave them."""

    def fit(self, value: T, s: "Settings") -> T:
        """A chosen value, or the nearest thing to it that is on offer."""
        return value

    def write(self, value: T) -> list[str]:
        return [spell(value)]

    def words(self, value: T, s: "Settings") -> str:
        """For a slide, or a preset's list of what it changed."""
        return ("off", "on")[value] if isinstance(value, bool) else ", ".join(self.write(value)) or "none"

    def read(self, texts: list[str], s: "Settings") -> T | None:
        """A value from a link, or None if the control does not offer it."""
        raise NotImplementedError

    def draw(self, value: T, s: "Settings", **common: Any) -> Any:
        raise NotImplementedError

    def shown(self, value: T, s: "Settings") -> Any:
        """What the widget holds for a value."""
        return value

    def taken(self, shown: Any, s: "Settings") -> T | None:
        """The value for what the widget holds."""
        return shown


def _number(text: str) -> Decimal | None:
    try:
        return number if (number := Decimal(text)).is_finite() else None
    except ArithmeticError:
        return None


@dataclass(frozen=True, eq=False)
class Slider(Control[N]):
    low: N
    high: Given[N]
    step: N
    format: str = "%g"

    def offer(self, s: "Settings") -> N:
        return resolve(self.high, s)

    def fit(self, value: N, s: "Settings") -> N:
        return min(round(value, 10), self.offer(s))

    def read(self, texts: list[str], s: "Settings") -> N | None:
        number = _number(texts[-1])
        return type(self.low)(number) if number is not None and self.low <= float(number) <= self.offer(s) else None

    def draw(self, value: N, s: "Settings", **common: Any) -> Any:
        high = self.offer(s)
        common["disabled"] = high <= self.low  # nothing to choose, and Streamlit refuses an empty range
        return st.slider(self.label, self.low, max(high, self.low + self.step), value, self.step, self.format, **common)


@dataclass(frozen=True, eq=False)
class Options(Control[T]):
    options: Given[Sequence[T]]

    def offer(self, s: "Settings") -> list[T]:
        return list(resolve(self.options, s))

    def fit(self, value: T, s: "Settings") -> T:
        return value if value in self.offer(s) else resolve(self.default, s)

    def read(self, texts: list[str], s: "Settings") -> T | None:
        return _option(texts[-1], self.offer(s))


def _option(text: str, options: Sequence[T]) -> T | None:
    spelled = {spell(option): option for option in options}
    number = _number(text)
    return spelled.get(text, None if number is None else spelled.get(spell(float(number))))


class Steps(Options[T]):
    """A slider over listed values."""

    def draw(self, value: T, s: "Settings", **common: Any) -> Any:
        return st.select_slider(self.label, self.offer(s), value, spell, **common)


class Menu(Options[T]):
    def draw(self, value: T, s: "Settings", **common: Any) -> Any:
        options = self.offer(s)
        return st.selectbox(self.label, options, options.index(value), spell, filter_mode=None, **common)


class Switch(Options[T]):
    """One of a few options, all in view."""

    def draw(self, value: T, s: "Settings", **common: Any) -> Any:
        options = self.offer(s)
        return st.radio(self.label, options, options.index(value), spell, horizontal=True, **common)


@dataclass(frozen=True, eq=False)
class Look(Options[str]):
    """Which of a tab's pictures is shown. Its options map a name, which the link holds, to a label."""

    options: Given[Mapping[str, str]]  # type: ignore[assignment]

    def words(self, value: str, s: "Settings") -> str:
        return resolve(self.options, s)[value]

    def draw(self, value: str, s: "Settings", **common: Any) -> Any:
        labels = resolve(self.options, s)
        return st.radio(self.label, list(labels), list(labels).index(value), labels.__getitem__, **common)


class Tabs(Options[str]):
    """Its values are the tabs' names, and it shows their labels."""

    def draw(self, value: str, s: "Settings", **common: Any) -> Any:
        return st.tabs(list(s.tabs.values()), default=s.tabs[value], key=common["key"], on_change=common["on_change"])

    def shown(self, value: str, s: "Settings") -> str:
        return s.tabs[value]

    def taken(self, shown: str, s: "Settings") -> str | None:
        return next((name for name, label in s.tabs.items() if label == shown), None)


class Frame(Control[int | None]):
    """Where the visitor left the bar under the pictures. The bar draws itself."""

    def read(self, texts: list[str], s: "Settings") -> int | None:
        return int(texts[-1]) if re.fullmatch("[0-9]{1,6}", texts[-1]) else None


@dataclass(frozen=True, eq=False)
class Several(Control[list[T]]):
    options: Sequence[T]
    most: int | None = None

    def offer(self, s: "Settings") -> list[T]:
        return list(self.options)

    def write(self, value: list[T]) -> list[str]:
        return [spell(option) for option in value] or [""]

    def read(self, texts: list[str], s: "Settings") -> list[T] | None:
        found = dict.fromkeys(_option(text, self.options) for text in texts if text)
        offered = [option for option in found if option is not None][: self.most]
        return offered if offered or not found else None

    def draw(self, value: list[T], s: "Settings", **common: Any) -> Any:
        return st.multiselect(self.label, self.options, value, spell, max_selections=self.most, wrap=True, **common)


class Toggle(Control[bool]):
    def read(self, texts: list[str], s: "Settings") -> bool | None:
        return {"true": True, "false": False}.get(texts[-1].lower())

    def draw(self, value: bool, s: "Settings", **common: Any) -> Any:
        return st.toggle(self.label, value, **common)


class Seed(Control[int]):
    """Typed as text, since the browser's numbers stop being exact at 2⁵³."""

    def read(self, texts: list[str], s: "Settings") -> int | None:
        number = _number(re.sub(r"[,\s](?=\d{3}\b)", "", texts[-1]))  # 20,231,234
        return round(number) if number is not None and 0 <= number <= MAX_SEED else None

    def draw(self, value: int, s: "Settings", **common: Any) -> Any:
        return st.text_input(self.label, str(value), **common)

    def shown(self, value: int, s: "Settings") -> str:
        return str(value)

    def taken(self, shown: str, s: "Settings") -> int | None:
        return self.read([shown], s)


class Memo(Control[str]):
    """Text that the link keeps and a view sets. It has no widget."""

    def read(self, texts: list[str], s: "Settings") -> str:
        return texts[-1]


class Text(Memo):
    """The visitor's own text. Presets and Reset leave it alone, unless they bring one."""

    def draw(self, value: str, s: "Settings", **common: Any) -> Any:
        with st.container(key=f"typed_{self.name}"):
            return st.text_area(self.label, value, "content", **common)


class Progress(Text):
    """Names joined by full stops. A link adds to them and never takes away, so Back cannot undo what was achieved."""

    def after_link(self, value: str, linked: str) -> str:
        return ".".join(sorted({*value.split("."), *linked.split(".")} - {""}))
