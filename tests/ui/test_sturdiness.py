import os
import random
import re
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.harness import ROOT
from benchmarks.site_map import SIZES, all_tabs, choices, largest_settings, page_named
from rlcore.ui.controls import Settings, Several, Text, resolve
from tests.ui.visits import charts, prose, ran, visit

ROUNDS = int(os.environ.get("STURDINESS_ROUNDS", "5"))
TABS = [pytest.param(name, tab, id=f"{name}-{tab.label}") for name, tab in all_tabs()]
TEXTS = {
    "map": ["SG", "S\nG", "GS..C\n.#..G", "S.#.\n.C#.\n.G##", "S" + "." * 28 + "G", "CCCCC\nS...G\nCCCCC"],
    "text": [
        "A,0",
        "A,1e15,A,-1e15,B,1e15",
        "a 1 a 1 a 1\nb -3 a 0.001 end",
        ",".join(f"S{k},{k}" for k in range(100)),
    ],
}
JUNK = [
    "",
    "nan",
    "inf",
    "-1e308",
    "-1",
    "0",
    "0.123456",
    "4",
    "3.7",
    "1e3",
    "9" * 400,
    "x" * 5000,
    "true",
    "<b>",
    "１",
]
NUMBER = r"(−?[\d.]+(?:e\+\d+)?)"


def check(app, name):
    """A refusal that says what to do, or charts with something in them and sentences that agree with their numbers."""
    text = prose(app)
    if app.error:
        assert re.search(r"Reduce|Choose|[Ll]ine \d|row \d|empty|map has|takes up to|The limit is", text), text
        return
    assert charts(app) or name == "practice"
    for title, _, data in charts(app):
        frame = data["frame"].select_dtypes("number").iloc[0]
        assert np.isfinite(frame).all(), title
        assert frame.get("y_low", 0) < frame.get("y_high", 1), title
        assert frame.get("x_low", 0) < frame.get("x_high", 1), title
        assert any(len(data.get(layer, ())) for layer in ("lines", "boxes", "nodes", "tiles")), title
        for layer in data.values():
            text += " " + " ".join(layer["text"]) if "text" in layer else ""
    assert not re.search(r"\b(nan|inf)\b", text, re.IGNORECASE), text
    for pattern in (f"lowe(?:r|st) \\w+, {NUMBER} against {NUMBER}", f"error {NUMBER}\\) beats .*? error {NUMBER}"):
        for low, high in re.findall(pattern, text):
            assert as_number(low) <= as_number(high), text
    for pattern in (
        f"earns {NUMBER}(?:,| and) .*? {NUMBER}(?: and|,| an episode)",
        f"policy, {NUMBER} against {NUMBER}\\.",
    ):
        for high, low in re.findall(pattern, text):
            assert as_number(low) <= as_number(high), text


def as_number(shown):
    return float(shown.replace("−", "-"))


def random_settings(rng, tab):
    """Half of the controls move, mostly to an end. Sizes stay small: the largest have their own test."""
    settings = Settings()
    for control in tab.controls:
        value, offered = resolve(control.default, settings), choices(control, settings)
        if isinstance(control, Text):
            value = rng.choice([value, *TEXTS[control.name]])
        elif isinstance(control, Several):
            value = rng.sample(offered, rng.randint(1, min(control.most or 9, len(offered))))
        elif control.name in SIZES:
            value = rng.choice([offered[0], *offered[: len(offered) // 2 + 1]])
        elif offered and rng.random() < 0.5:
            value = rng.choice([offered[0], offered[-1], rng.choice(offered)])
        setattr(settings, control.name, value)
    return vars(settings) | {"seed": rng.randrange(1000)}


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_random_and_extreme_settings(name, tab):
    rng = random.Random(f"{name} {tab.label}")
    app, key = visit(name, tab=tab.label), page_named(name).key
    for _ in range(ROUNDS):
        settings = random_settings(rng, tab)
        check(visit(name, tab=tab.label, **settings), name)
        # In one long visit, a control's range can shrink under a value that an earlier round left in it.
        for control in tab.controls:
            if rng.random() < 0.6 and not callable(getattr(control, "options", getattr(control, "high", None))):
                app.session_state[key(control.name)] = settings[control.name]
        check(ran(app), name)


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_mangled_links(name, tab):
    rng, key = random.Random(f"{name} {tab.label}"), page_named(name).key
    for _ in range(ROUNDS):
        query = {
            key(control.name): rng.sample(JUNK, rng.choice((1, 1, 2))) for control in tab.controls if rng.random() < 0.6
        }
        check(visit(name, query | {"unknown": "1"}, tab=rng.choice([tab.label] * 5 + JUNK[:2])), name)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("traces", {"steps": 30, "step": 20}, {"steps": 3}),
        ("traces", {"steps": 30, "step": 20, "tab": "Traces"}, {"steps": 3}),
        ("one_episode", {"number": 8, "tab": "Your replay"}, {"text": "A,1"}),
        ("bias_variance", {"states": 19, "state": "S", "source": "S", "which": "S"}, {"states": 3}),
        ("bias_variance", {"tab": "Targets", "ahead": "full"}, {"by": "λ"}),
        ("practice", {"level": "5 Master", "problem": "Traces"}, {"level": "2 Apply"}),
    ],
)
def test_a_range_can_shrink_under_its_value(name, before, after):
    app = ran(visit(name, **before))
    for setting, value in after.items():
        app.session_state[page_named(name).key(setting)] = value
    check(ran(ran(app)), name)


def visit_the_largest_settings():
    for name, tab in all_tabs():
        check(visit(name, **largest_settings(tab)), name)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_the_largest_settings_under_a_cap_on_memory_and_time():
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30));"
        "from tests.ui.test_sturdiness import visit_the_largest_settings; visit_the_largest_settings()"
    )
    # The cap counts memory that is reserved and never used, of which these libraries take a share for each core.
    frugal = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system", "MALLOC_ARENA_MAX": "2"}
    finished = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, env=os.environ | frugal, timeout=600, capture_output=True
    )
    assert finished.returncode == 0, finished.stderr.decode()[-3000:]
