"""Links that release 0.1.2 wrote open the same view with the same numbers.

released_links.jsonl was recorded from that release: a link for each tab and preset, and two for each tab with every
control off its default, as its browser and its server spelt them. With each go the settings that the page took,
and the total size of the finite numbers in each main array of its results. Four links lack the totals that
SARSA(λ) or Q(λ) has a part in: their traces round differently from the release's, and there that breaks a tie.
"""

import dataclasses
import json
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import pandas as pd
import pytest

from benchmarks.site_map import page_named
from rlcore.ui.calls import Call
from rlcore.ui.text import BadInputError

LINES = Path(__file__).with_name("released_links.jsonl").read_text(encoding="utf-8").splitlines()
RECORDS = [json.loads(line) for line in LINES]
# The changelog lists these, with the old settings. A link that is silent about one gets today's default.
CHANGED_DEFAULTS = {"bias_learned", "episode_number", "sweep_curve_states"}
# Tabs that gave part of their picture to a new one.
SPLIT_TABS = {"Forward and backward": "TD(1)"}


def totals(result):
    if isinstance(result, np.ndarray) and result.dtype.kind in "fiu":
        yield np.abs(result[np.isfinite(result)]).sum()
    elif isinstance(result, pd.DataFrame):
        yield from totals([column.to_numpy() for _, column in result.items()])
    elif dataclasses.is_dataclass(result):
        yield from totals([getattr(result, field.name) for field in dataclasses.fields(result)])
    elif isinstance(result, list | tuple):
        for item in result:
            yield from totals(item)


@pytest.fixture
def calls(monkeypatch):
    """The calls that a view makes."""
    made, make = [], Call.__init__

    def noted(call, /, *args, **kwargs):
        made.append(call)
        make(call, *args, **kwargs)

    monkeypatch.setattr(Call, "__init__", noted)
    return made


@pytest.mark.parametrize("record", RECORDS, ids=[record["link"][:70] for record in RECORDS])
def test_a_released_link_opens_whole_with_the_same_numbers(record, calls):
    name, _, query = record["link"].partition("?")
    page, link = page_named(name), parse_qs(query, keep_blank_values=True)
    s, dropped = page.kind.from_link(page.defaults.tabs, link)
    assert not dropped
    old_defaults = [(n, value) for n, value in record["settings"].items() if s.key(n) in CHANGED_DEFAULTS - set(link)]
    s = page.kind(s.tabs, [*s.chosen.items(), *old_defaults])
    assert {setting: getattr(s, setting) for setting in record["settings"]} == record["settings"]

    if record.get("refused"):
        with pytest.raises(BadInputError):
            page.open_tab(s).view(s)
    elif record["totals"]:
        for tab in [tab for tab in page.tabs if tab.label in (s.tab, SPLIT_TABS.get(s.tab))]:
            for fold in tab.view(s).folds:
                fold.answer()
        results = [call.result for call in calls if not call.function.__module__.startswith("rlcore.charts")]
        found = np.array(list(totals(results)))
        assert [array for array, total in record["totals"].items() if not np.isclose(found, total, 1e-8, 0).any()] == []
