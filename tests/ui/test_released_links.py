"""Links that a release wrote still open whole, with the same settings, text and numbers.

released_links_0.2.0.jsonl has a link for each of that release's tabs, presets, onward links and index entries, two for
each tab with every control off its default, and a few with doubtful text. released_links_0.1.2.jsonl has that release's
tabs, presets and changed controls. The numbers in both files were recorded from 0.2.0. It was tested to agree with
0.1.2, except in four links where the traces of SARSA(λ) or Q(λ) round differently and so break a tie.
Two links to the blackjack hand hold its values and not its RMS error, which counted states that no episode reaches.

A record holds:
- link, and tab: the label of the tab that it opened.
- settings: those of the tab's controls, defaults too, and any other that the link names, which not_on_tab lists.
- main: fingerprints of the results that the view must still make.
- side: fingerprints of results that it may drop, but not change.
- may_refuse: the release refused the link, or its text is doubtful enough for a later one to.
"""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import pytest

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.controls import Text
from rlcore.ui.site import page_named
from rlcore.ui.text import BadInputError
from tests.ui.released_links_numbers import calls_behind, fingerprint, fingerprints, mismatches
from tests.ui.visits import visit

# The (page, old tab label) of each view that is gone. Only the settings and text of its links are compared.
GONE = {("start", "4 In between")}
# The changelog lists these, with the old settings. A link that is silent about one gets today's default.
CHANGED_DEFAULTS = {"0.1.2": {"bias_learned", "episode_number", "sweep_curve_states"}, "0.2.0": set()}


def released_links():
    """Page by page, so that links which share a result find it in the cache."""
    found = []
    for release in CHANGED_DEFAULTS:
        lines = Path(__file__).with_name(f"released_links_{release}.jsonl").read_text(encoding="utf-8").splitlines()
        for number, record in enumerate(map(json.loads, lines), 1):
            name = record["link"].partition("?")[0]
            found.append(pytest.param(release, record, id=f"{name}-{release}-line{number}"))
    return sorted(found, key=lambda case: case.id.partition("-")[0])


@pytest.mark.parametrize(("release", "record"), released_links())
def test_a_released_link_opens_whole(release, record):
    name, _, query = record["link"].partition("?")
    page, link = page_named(name), parse_qs(query, keep_blank_values=True)
    s, dropped = page.kind.from_link(page.defaults.tabs, link)
    assert not dropped

    settings, is_gone = record["settings"], (name, record["tab"]) in GONE
    named = {setting for setting in settings if s.key(setting) in link}
    assert named <= set(s.controls())
    if not is_gone:
        assert named - set(record.get("not_on_tab", ())) <= {control.name for control in page.open_tab(s).controls}

    old_defaults = [(n, value) for n, value in settings.items() if s.key(n) in CHANGED_DEFAULTS[release] - set(link)]
    s = page.kind(s.tabs, [*s.chosen.items(), *old_defaults])
    kept = {setting: value for setting, value in settings.items() if setting in s.controls()}
    assert {setting: getattr(s, setting) for setting in kept} == kept
    if is_gone:
        return

    try:
        found = fingerprints(calls_behind(page.open_tab(s).view, s))
    except (BadInputError, rl.TooLargeError):
        if not record.get("may_refuse"):
            raise
        if texts := {settings[setting] for setting in named if isinstance(s.controls()[setting], Text)}:
            assert texts <= {box.value for box in visit(name, link).text_area}
    else:
        assert mismatches(record.get("main", {}), record.get("side", {}), found) == []


def compared(*methods, initial=0.5):
    return Call("comparison", rl.compare, rl.RandomWalk(), list(methods), runs=5, episodes=5, initial=initial)


def faults_in(*calls):
    """As if a link had been recorded with Monte Carlo and TD(0)."""
    recorded = fingerprints([compared(rl.MonteCarlo(), rl.NStepTD(1))])
    main = {key: numbers for key, numbers in recorded.items() if " rmse " in key}
    return mismatches(main, {key: recorded[key] for key in recorded.keys() - main.keys()}, fingerprints(calls))


def test_further_learners_and_calls_are_no_fault():
    assert not faults_in(compared(rl.NStepTD(1), initial=0), compared(rl.MonteCarlo(), rl.TDLambda(), rl.NStepTD(1)))


def test_methods_in_each_others_places_are_a_fault():
    assert faults_in(compared(rl.NStepTD(1), rl.MonteCarlo())) == ["compare MonteCarlo+NStepTD order 2"]


def test_methods_with_each_others_numbers_are_a_fault():
    call = compared(rl.MonteCarlo(), rl.NStepTD(1))
    first, second = call.result.summaries
    swapped = replace(call.result, summaries=[replace(first, rmse=second.rmse), replace(second, rmse=first.rmse)])
    call._result = swapped
    assert len(faults_in(call)) == 2


def test_a_wrong_setting_is_a_fault():
    assert faults_in(compared(rl.MonteCarlo(), rl.NStepTD(1, 0.2))) != []
    assert faults_in(compared(rl.MonteCarlo(), rl.NStepTD(1), initial=0.45)) != []


def test_a_fingerprint_tells_order_and_sign_even_beside_a_run_that_diverged():
    rows = [1, 2, 1e300], [2, 1, 1e300], [-1, 2, 1e300], [1, 2, np.inf], [1, 2, np.nan]
    assert len({round(fingerprint(row), 3) for row in rows}) == len(rows)
