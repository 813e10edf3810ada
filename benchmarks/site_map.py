"""Each page's tabs and controls, for whatever must visit them all."""

from functools import cache
from typing import Any

from benchmarks.harness import ROOT
from rlcore.ui.controls import Control, Options, Several, Slider, Steps, Toggle
from rlcore.ui.navigation import TITLES
from rlcore.ui.page import Page, Tab
from rlcore.ui.settings import Query, Settings
from rlcore.ui.site import read_page

NAMES = list(TITLES)
# The controls that set a job's size.
SIZES = (
    "runs",
    "curve_runs",
    "episodes",
    "curve_episodes",
    "horizon",
    "states",
    "curve_states",
    "steps",
    "cap",
    "after",
)
LARGEST_MAP = "\n".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "G"])


@cache
def page_named(name: str) -> Page[Any]:
    return read_page(ROOT / "pages" / f"{name}.py")


def all_tabs() -> list[tuple[str, Tab[Any]]]:
    return [(name, tab) for name in NAMES for tab in page_named(name).tabs]


def choices(control: Control[Any], s: Settings) -> list[Any]:
    """Every value that the control offers, or none if they cannot be listed."""
    if isinstance(control, Slider):
        stops = round((control.offer(s) - control.low) / control.step)
        return [round(control.low + k * control.step, 10) for k in range(stops + 1)]
    if isinstance(control, Toggle):
        return [False, True]
    return control.offer(s) if isinstance(control, Options | Several) else []


def link_query(name: str, **settings: Any) -> Query:
    kind = page_named(name).kind
    return {kind.key(setting): kind.controls()[setting].write(value) for setting, value in settings.items()}


def largest_settings(name: str, tab: Tab[Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {"tab": tab.label}
    s = page_named(name).defaults
    for control in tab.controls:
        if control.name in SIZES and isinstance(control, Slider | Steps):
            settings[control.name] = choices(control, s)[-1]
        elif isinstance(control, Several):
            settings[control.name] = choices(control, s)[-(control.most or 0) :]
        elif control.name == "map":
            settings["map"] = LARGEST_MAP
    return settings
