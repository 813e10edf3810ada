"""One visitor's settings on one page. The controls, the results and the link all follow them.

The server holds the settings. A widget that does not show its setting is replaced by one with a new key, so
a message that is still on its way from the old one cannot undo a preset.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from rlcore.ui.controls import Choice, Control, Text, resolve
from rlcore.ui.settings import Query, Settings

S = TypeVar("S", bound=Settings)

RESULTS = "results"
_OPEN_PAGE = "open_page"


@dataclass
class _Widget:
    key: str
    offer: Any
    first: Any  # the value that it was made with
    holds: Any


@dataclass
class Visit(Generic[S]):
    settings: S
    # All that the page shows outside its results. While that stands, only the results need to run again.
    layout_of: Callable[[S], object]
    drawn_layout: object = None
    refused: dict[str, list[str]] = field(default_factory=dict)  # by key or label: values that could not be used
    typed: dict[str, str] = field(default_factory=dict)  # the visitor's own text, in case a preset replaces it
    fresh_starts: int = 0
    _acted: bool = False
    _written: Query | None = None
    _widgets: dict[str, _Widget] = field(default_factory=dict)
    _made: Counter[str] = field(default_factory=Counter)
    _drawn: set[str] = field(default_factory=set)

    @classmethod
    def begin(cls, kind: type[S], tabs: Sequence[str], layout_of: Callable[[S], object]) -> "Visit[S]":
        """Start a run of the whole page."""
        last_page, st.session_state[_OPEN_PAGE] = st.session_state.get(_OPEN_PAGE), _state_key(kind)
        visit: Visit[S] = st.session_state.setdefault(_state_key(kind), cls(kind(tabs), layout_of))
        # The page's code may have been reloaded since the last run.
        visit.settings, visit.layout_of = kind(tabs, visit.settings.chosen.items()), layout_of
        visit.drawn_layout, visit._drawn, link = None, set(), _link()
        if last_page == _state_key(kind):
            visit._take_changes()
            # A widget's message can bring a link that is out of date. Any other new link comes from Back or Forward.
            if link != visit._written and not visit._acted:
                visit._follow(link)
        else:
            visit._widgets = {}
            if link:  # the menu brings none, and neither does Back: then the page is as it was left
                visit._follow(link)
            if last_page and Settings.projector.name not in link:
                projector = Settings.projector.at(st.session_state[last_page].settings.projector)
                visit.settings = visit.settings.changed(projector)
        return visit

    def draw(self, control: Control[Any]) -> Any:
        s, name = self.settings, control.name
        control = s.controls()[name]
        if not self._is_in_step(control):
            self._made[name] += 1
            value = s.value_of(control)
            key = f"{s.prefix}_{name}_{self._made[name]}"
            self._widgets[name] = _Widget(key, self._offer(control), value, control.shown(value))
        self._drawn.add(name)
        widget, disabled = self._widgets[name], not resolve(control.enabled, s)
        return control.draw(
            widget.first, s, key=widget.key, on_change=self._changed, help=control.help, disabled=disabled
        )

    def finish(self) -> None:
        """End a run of the whole page."""
        self._widgets = {name: widget for name, widget in self._widgets.items() if name in self._drawn}
        if self._take_changes():  # a browser that outlived the server knows better than the link
            st.rerun()
        self.drawn_layout = self._layout()

    def write_link(self) -> None:
        link = self.settings.link()
        if link != _link() or link != (self._written or {}):
            st.query_params.from_dict(link)  # one message, so one entry in the browser's history
        self._written, self._acted = link, False

    def touch(self) -> None:
        """The callback for a widget that changes no setting."""
        self._acted = True

    def start_afresh(self, *choices: Choice) -> None:
        """The callback for a preset or Reset."""
        self._take_changes()
        self.settings, self._acted, self.refused = self.settings.afresh(*choices), True, {}
        self.fresh_starts += 1

    def choose(self, *choices: Choice) -> None:
        """For a callback that changes settings as if the visitor had."""
        self._take_changes()
        self._take(*choices)
        st.rerun(RESULTS if self.drawn_layout == self._layout() else "app")

    def _changed(self) -> None:
        self.touch()
        self._take_changes()
        if self.drawn_layout == self._layout():
            st.rerun(RESULTS)

    def _take(self, *choices: Choice) -> None:
        self.settings, self._acted, self.refused = self.settings.changed(*choices), True, {}
        self.typed |= {name: value for name, value in choices if isinstance(self.settings.controls()[name], Text)}

    def _take_changes(self) -> bool:
        """Compares rather than trusting callbacks, which are lost with a run that is interrupted."""
        changed = [(n, w) for n, w in self._widgets.items() if st.session_state.get(w.key, w.holds) != w.holds]
        for name, widget in changed:
            control, widget.holds = self.settings.controls()[name], st.session_state[widget.key]
            if (value := control.taken(widget.holds, self.settings)) is None:
                self.refused, self._acted = {control.label: [widget.holds]}, True
            else:
                self._take(control.at(value))
        return bool(changed)

    def _follow(self, link: Query) -> None:
        old = self.settings
        new, self.refused = old.from_link(old.tabs, link)
        # Text that is too long for a link is in none, so a link's silence about it says nothing.
        unlinked = [c for c in old.controls().values() if old.outgrows_link(c) and old.key(c.name) not in link]
        self.settings = new.changed(*(control.at(old.value_of(control)) for control in unlinked))
        self.fresh_starts += 1

    def _offer(self, control: Control[Any]) -> Any:
        # The browser draws a control anew in each tab.
        return control.offer(self.settings), control.name == Settings.tab.name or self.settings.tab

    def _is_in_step(self, control: Control[Any]) -> bool:
        widget, shown = self._widgets.get(control.name), control.shown(self.settings.value_of(control))
        return widget is not None and widget.offer == self._offer(control) and widget.holds == shown

    def _layout(self) -> object:
        s = self.settings
        drawn = [s.controls()[name] for name in self._widgets]
        states = [(self._is_in_step(c), resolve(c.enabled, s), isinstance(c, Text) and s.value_of(c)) for c in drawn]
        return states, self.refused, self.layout_of(s)


def visit_of(s: S) -> Visit[S]:
    """For a view's callbacks: `on_click=visit_of(s).choose`. Its settings are current, where `s` may not be."""
    return st.session_state[_state_key(type(s))]


def _state_key(kind: type[Settings]) -> str:
    return f"visit_{kind.prefix}"


def _link() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}
