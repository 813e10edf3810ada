"""Each page's definition, for whatever lists or visits them all: the index, the tests and the benchmarks."""

import runpy
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from rlcore.ui.controls import Choice, Control, Options, Several, Slider, Steps, Toggle
from rlcore.ui.navigation import TITLES
from rlcore.ui.page import Page
from rlcore.ui.settings import Query, Settings
from rlcore.ui.tab import Tab

_PACKAGE = Path(__file__).parents[1]
# An installed package holds app.py and the pages. In a checkout they stand beside it.
ROOT = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
NAMES = list(TITLES)
LARGEST_MAP = "\n".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "G"])


@cache
def page_named(name: str) -> Page[Any]:
    """A page's script defines PAGE, and shows it only when Streamlit runs it."""
    return runpy.run_path(str(ROOT / "pages" / f"{name}.py"))["PAGE"]


def all_tabs() -> list[tuple[str, Tab[Any]]]:
    return [(name, tab) for name in NAMES for tab in page_named(name).tabs]


def address_of(page: Page[Any], *choices: Choice) -> str:
    """It always names the tab, since an address with no query opens a page as the visitor left it."""
    s = page.defaults.changed(*choices)
    link = {s.key(Settings.tab.name): [s.tab]} | s.link()
    return f"{Path(page.script).stem}?{urlencode(link, doseq=True)}"


def link_query(name: str, **settings: Any) -> Query:
    kind = page_named(name).kind
    return {kind.key(setting): kind.controls()[setting].write(value) for setting, value in settings.items()}


def choices(control: Control[Any], s: Settings) -> list[Any]:
    """Every value that the control offers, or none if they cannot be listed."""
    if isinstance(control, Slider):
        stops = round((control.offer(s) - control.low) / control.step)
        return [round(control.low + k * control.step, 10) for k in range(stops + 1)]
    if isinstance(control, Toggle):
        return [False, True]
    return control.offer(s) if isinstance(control, Options | Several) else []


def sets_a_size(control: Control[Any]) -> bool:
    return control.name.endswith(("runs", "episodes", "horizon", "states", "steps", "cap", "after"))


def largest_settings(name: str, tab: Tab[Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {"tab": tab.name}
    s = page_named(name).defaults
    for control in tab.controls:
        if sets_a_size(control) and isinstance(control, Slider | Steps):
            settings[control.name] = choices(control, s)[-1]
        elif isinstance(control, Several):
            settings[control.name] = choices(control, s)[-(control.most or 0) :]
        elif control.name == "map":
            settings["map"] = LARGEST_MAP
    return settings
