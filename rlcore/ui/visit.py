"""One visitor's settings on one page. The controls, the results and the link all follow them.

The server holds the settings. A widget that does not show its setting is replaced by one with a new key, so
a message that is still on its way from the old one cannot undo a preset. Any run may be cut short by the next,
which loses its callbacks and whatever it had not yet sent.
"""

import math
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from rlcore.ui.controls import Choice, Control, Progress, Text
from rlcore.ui.drafts import Drafts
from rlcore.ui.settings import Query, Settings

S = TypeVar("S", bound=Settings)

RESULTS = "results"
_OPEN_PAGE, _LOCK = "open_page", "visit_lock"
# Streamlit sends a page in batches, some milliseconds apart. Until the last has gone, a new run would discard it.
_SENT_WITHIN_SECONDS = 0.2


@contextmanager
def _alone() -> Iterator[None]:
    """A run that was cut short carries on beside the next until it uses Streamlit. Here it ends, or is waited for."""
    with st.session_state.setdefault(_LOCK, threading.RLock()):
        st.session_state.get(_LOCK)
        yield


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
    refused: dict[str, list[str]] = field(default_factory=dict)  # by key or label: values that could not be used
    drafts: defaultdict[str, Drafts] = field(default_factory=lambda: defaultdict(Drafts))  # by the name of the box
    fresh_starts: int = 0
    _acted: bool = False
    _written: Query | None = None
    _widgets: dict[str, _Widget] = field(default_factory=dict)
    _made: Counter[str] = field(default_factory=Counter)
    _drawn: set[str] = field(default_factory=set)
    _drawn_layout: object = None
    _sent_by: float = math.inf  # when the browser will have the whole page; never, while another is due

    @classmethod
    @_alone()
    def begin(cls, kind: type[S], tabs: Mapping[str, str], layout_of: Callable[[S], object]) -> "Visit[S]":
        """Start a run of the whole page."""
        visit: Visit[S] = st.session_state.setdefault(_state_key(kind), cls(kind(tabs), layout_of))
        last, link = st.session_state.get(_OPEN_PAGE), _link()
        # The page's code may have been reloaded since the last run.
        visit.settings, visit.layout_of = kind(tabs, visit.settings.chosen.items()), layout_of
        visit._sent_by, visit._drawn = math.inf, set()
        if last is not visit:
            visit._arrive(link, last)
            st.session_state[_OPEN_PAGE] = visit
        visit._take_changes()
        # A widget's message can bring a link that is out of date. Any other new link comes from Back or Forward.
        if link != visit._written and not visit._acted:
            visit._follow(link)
        return visit

    @_alone()
    def draw(self, control: Control[Any]) -> Any:
        s, name = self.settings, control.name
        control = s.controls()[name]
        # Streamlit forgets a widget once the visitor sets off for another page, even if they turn back.
        if not (self._is_in_step(control) and self._widgets[name].key in st.session_state):
            self._made[name] += 1
            value = s.value_of(control)
            key = f"{s.prefix}_{name}_{self._made[name]}"
            self._widgets[name] = _Widget(key, self._offer(control), value, control.shown(value, s))
        self._drawn.add(name)
        widget = self._widgets[name]
        return control.draw(widget.first, s, key=widget.key, on_change=self._changed, help=control.help)

    @_alone()
    def finish(self) -> None:
        """End a run of the whole page."""
        self._widgets = {name: widget for name, widget in self._widgets.items() if name in self._drawn}
        if self._take_changes():  # a browser that outlived the server knows better than the link
            st.rerun()
        self._drawn_layout, self._sent_by = self._layout(), time.monotonic() + _SENT_WITHIN_SECONDS

    @_alone()
    def write_link(self) -> None:
        """On every run, as the server cannot know which of its earlier links the browser has."""
        link = self.settings.link()
        st.query_params.from_dict(link)  # one message, so at most one entry in the browser's history
        self._written, self._acted = link, False

    def touch(self) -> None:
        """The callback for a widget that changes no setting."""
        self._acted, self._sent_by = True, math.inf

    @_alone()
    def start_afresh(self, *choices: Choice) -> None:
        """The callback for a preset or Reset."""
        self._take_changes()
        self.touch()
        self.settings, self.refused = self.settings.afresh(*choices), {}
        self.fresh_starts += 1

    @_alone()
    def choose(self, *choices: Choice, tool: str | None = None) -> None:
        """For a callback that changes settings as if the visitor had. `tool` is as for `Drafts.add`."""
        self._take_changes()
        self._take(*choices, tool=tool)
        self._rerun_results_if_enough()
        st.rerun()

    @_alone()
    def bring_back(self, box: Text) -> None:
        self._take_changes()
        drafts, shown = self.drafts[box.name], self.settings.value_of(box)
        drafts.put_away(shown)
        self.choose(box.at(drafts.other_than(shown) or shown))

    @property
    def scene(self) -> str:
        """It changes whenever the bar under the pictures starts again."""
        return f"{self.settings.prefix} {self.settings.tab} {self.fresh_starts}"

    @_alone()
    def note_frame(self, frame: int | None, scene: str) -> None:
        """The browser has already drawn the frame, so only the link changes."""
        if scene == self.scene:
            self.settings = self.settings.changed(Settings.frame.at(frame))
            self.write_link()

    @_alone()
    def _changed(self) -> None:
        self._acted = True
        self._take_changes()
        self._rerun_results_if_enough()

    def _take(self, *choices: Choice, tool: str | None) -> None:
        for name, value in choices:
            if isinstance(self.settings.controls()[name], Text):
                self.drafts[name].add(value, getattr(self.settings, name), tool)
        self.settings, self._acted, self.refused = self.settings.changed(*choices), True, {}

    def _take_changes(self) -> bool:
        """Compares rather than trusting callbacks."""
        held = {name: st.session_state.get(widget.key, widget.holds) for name, widget in self._widgets.items()}
        changed = {name: shown for name, shown in held.items() if shown != self._widgets[name].holds}
        for name, shown in changed.items():
            control, self._widgets[name].holds = self.settings.controls()[name], shown
            if (value := control.taken(shown, self.settings)) is None:
                self.refused, self._acted = {control.label: [shown]}, True
            else:
                self._take(control.at(value), tool="keyboard")
        return bool(changed)

    def _arrive(self, link: Query, last: "Visit[Any] | None") -> None:
        self._widgets, self.refused, self._written, self._acted = {}, {}, link, False
        if link:  # the menu brings none, and neither does Back: then the page is as it was left
            self._follow(link)
        if last:
            last._sent_by = math.inf  # its widgets' messages may still be on their way
            if Settings.projector.name not in link:
                self.settings = self.settings.changed(Settings.projector.at(last.settings.projector))

    def _follow(self, link: Query) -> None:
        old = self.settings
        # Text that is too long for a link is in none, so a link's silence about it says nothing.
        kept = [control.at(old.value_of(control)) for control in old.too_long_for_link()]
        self.settings, self.refused = old.from_link(old.tabs, link, kept)
        for name, control in old.controls().items():
            if isinstance(control, Progress) and (achieved := old.value_of(control)):
                self.settings = self.settings.changed(
                    control.at(control.after_link(achieved, getattr(self.settings, name)))
                )
            # The link that begins a visit may hold the visitor's text from before a reload.
            if isinstance(control, Text) and old.key(name) in link and not self.drafts[name].texts:
                self.drafts[name].add(self.settings.value_of(control), "", "keyboard")
        self._widgets = {}  # Back's message tells nothing of what they hold, and may have cut short one that did
        self.fresh_starts += 1

    def _offer(self, control: Control[Any]) -> Any:
        # The browser draws a control anew in each tab.
        return control.offer(self.settings), control.name == Settings.tab.name or self.settings.tab

    def _is_in_step(self, control: Control[Any]) -> bool:
        s, widget = self.settings, self._widgets.get(control.name)
        shown = control.shown(s.value_of(control), s)
        return widget is not None and widget.offer == self._offer(control) and widget.holds == shown

    def _layout(self) -> object:
        s = self.settings
        drawn = [s.controls()[name] for name in self._widgets]
        states = [(self._is_in_step(c), isinstance(c, Text) and s.value_of(c)) for c in drawn]
        return states, self.refused, s.too_long_for_link(), self.layout_of(s)

    def _rerun_results_if_enough(self) -> None:
        # Another link may mean that Back or the menu began a run, which this one has cut short.
        if time.monotonic() > self._sent_by and _link() == self._written and self._drawn_layout == self._layout():
            st.rerun(RESULTS)
        self._sent_by = math.inf


def visit_of(s: S) -> Visit[S]:
    """For a view's callbacks: `on_click=visit_of(s).choose`. Its settings are current, where `s` may not be."""
    return st.session_state[_state_key(type(s))]


def _state_key(kind: type[Settings]) -> str:
    return f"visit_{kind.prefix}"


def _link() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}
