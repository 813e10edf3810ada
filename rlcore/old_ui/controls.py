"""Controls as data. Each is tied to the URL under its page's prefix and its name."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar

import streamlit as st

T = TypeVar("T")
# The values of a page's controls, by name.
Settings: TypeAlias = SimpleNamespace
# A value, or a function of the controls drawn before this one.
Given: TypeAlias = T | Callable[[Settings], T]

LINK_CHARACTERS = 2000


def resolve(given: Given[T], settings: Settings) -> T:
    return given(settings) if callable(given) else given


def change(settings: Settings, **values: Any) -> None:
    """For a view's callback. It reruns the whole page, since the controls may lie outside the tab's fragment."""
    for name, value in values.items():
        st.session_state[settings.key(name)] = value
    st.rerun()


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    default: Any
    _: KW_ONLY
    help: str | None = None
    enabled: Given[bool] = True

    def draw(self, key: str, settings: Settings) -> Any:
        common = {
            "key": key,
            "bind": "query-params",
            "help": self.help,
            "disabled": not resolve(self.enabled, settings),
        }
        return self._widget(resolve(self.default, settings), settings, common)

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Control):
    low: float
    high: Given[float]
    step: float = 1
    format: str = "%g"

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        high = resolve(self.high, settings)
        if callable(self.high) and st.session_state.get(common["key"], high) > high:  # the range has shrunk
            st.session_state[common["key"]] = high
        common["disabled"] |= high <= self.low  # nothing to choose, and Streamlit refuses an empty range
        value = st.slider(
            self.label, self.low, max(high, self.low + self.step), default, self.step, self.format, **common
        )
        return min(round(value, 10), high)


@dataclass(frozen=True)
class _Options(Control):
    options: Given[Sequence[Any]]


def _label(option: Any) -> str:
    return f"{option:g}" if isinstance(option, float) else str(option)


@dataclass(frozen=True)
class Steps(_Options):
    """A slider over listed values."""

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        return st.select_slider(self.label, resolve(self.options, settings), default, _label, **common)


@dataclass(frozen=True)
class Menu(_Options):
    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        options = list(resolve(self.options, settings))
        return st.selectbox(self.label, options, options.index(default), filter_mode=None, **common)


@dataclass(frozen=True)
class Switch(_Options):
    """One of a few options, all in view."""

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        options = list(resolve(self.options, settings))
        return st.radio(self.label, options, options.index(default), horizontal=True, **common)


@dataclass(frozen=True)
class Several(_Options):
    most: int | None = None

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        options = resolve(self.options, settings)
        return st.multiselect(self.label, options, default, _label, max_selections=self.most, wrap=True, **common)


@dataclass(frozen=True)
class Toggle(Control):
    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        return st.toggle(self.label, default, **common)


@dataclass(frozen=True)
class Count(Control):
    high: int

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        # Drawn as a float, since Streamlit's integer input raises on "inf" in a link.
        return round(st.number_input(self.label, 0.0, float(self.high), float(default), 1.0, "%.0f", **common))


@dataclass(frozen=True)
class Text(Control):
    height: int = 220

    def _widget(self, default: Any, settings: Settings, common: dict[str, Any]) -> Any:
        key = common["key"]
        too_long = len(st.session_state.get(key) or "") > LINK_CHARACTERS
        if too_long:
            common["bind"] = None
        elif key in st.session_state and key not in st.query_params and st.session_state[key] != default:
            st.session_state[key] = st.session_state[key]  # an assignment puts it back in the link
        text = st.text_area(self.label, default, self.height, **common)
        if too_long:
            st.markdown(f"The link does not hold this text, which is over {LINK_CHARACTERS:,} characters.")
        return text


SEED = Count("seed", "Seed", 0, 999_999, help="The same seed gives the same episodes.")
