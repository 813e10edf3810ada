"""Each page's tabs and controls, read from its script, for whatever must visit them all."""

import runpy
from functools import cache
from typing import Any
from unittest.mock import patch

from benchmarks.harness import ROOT
from rlcore.ui.controls import Control, Settings, Several, Slider, Steps, resolve
from rlcore.ui.navigation import TITLES
from rlcore.ui.page import Page, Tab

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
def page_named(name: str) -> Page:
    with patch.object(Page, "show", autospec=True) as show:
        runpy.run_path(str(ROOT / "pages" / f"{name}.py"))
    return show.call_args.args[0]


def all_tabs() -> list[tuple[str, Tab]]:
    return [(name, tab) for name in NAMES for tab in page_named(name).tabs]


def choices(control: Control, settings: Settings) -> list[Any]:
    """Every value that the control offers, or none if they cannot be listed."""
    if isinstance(control, Slider):
        stops = round((resolve(control.high, settings) - control.low) / control.step)
        return [type(control.default)(round(control.low + k * control.step, 10)) for k in range(stops + 1)]
    return list(resolve(getattr(control, "options", ()), settings))


def link_query(name: str, **settings: Any) -> dict[str, list[str]]:
    def spell(value: Any) -> str:
        return f"{value:g}" if isinstance(value, float) else str(value)

    key = page_named(name).key
    return {key(n): list(map(spell, value if isinstance(value, list) else [value])) for n, value in settings.items()}


def largest_settings(tab: Tab) -> dict[str, Any]:
    settings: dict[str, Any] = {"tab": tab.label}
    for control in tab.controls:
        if control.name in SIZES and isinstance(control, Slider | Steps):
            settings[control.name] = choices(control, Settings())[-1]
        elif isinstance(control, Several):
            settings[control.name] = choices(control, Settings())[-(control.most or 0) :]
        elif control.name == "map":
            settings["map"] = LARGEST_MAP
    return settings
