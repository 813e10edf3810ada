"""Random settings, the largest ones, and mangled links. STURDINESS_ROUNDS asks for more."""

import os
import random
import re
import subprocess
import sys

import pytest

from rlcore.ui import details
from rlcore.ui.controls import Several, Text
from rlcore.ui.settings import Settings
from rlcore.ui.site import ROOT, all_tabs, choices, largest_settings, page_named, sets_a_size
from tests.ui.visits import answer_of, charts, prose, visit

ROUNDS = int(os.environ.get("STURDINESS_ROUNDS", "3"))
TABS = [pytest.param(name, tab, id=f"{name}-{tab.name}") for name, tab in all_tabs()]
TEXTS = {
    "map": ["SG", "S\nG", "GS..C\n.#..G", "S.#.\n.C#.\n.G##", "S" + "." * 28 + "G", "CCCCC\nS...G\nCCCCC"],
    "episode": [
        "A,0",
        "A,1e15,A,-1e15,B,1e15",
        "a 1 a 1 a 1\nb -3 a 0.001 end",
        ",".join(f"S{k},{k}" for k in range(100)),
    ],
    "chain": ["A, End, 1, 0", "A, A, 0.9, -1e6\nA, End, 0.1, 1e6", "A, B, 1, 0\nB, A, 1, 1"],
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
NUMBER = r"(−?\d[\d,]*(?:\.\d+)?)"


def check(app):
    """A refusal in a sentence, or charts with rows in them and sentences that agree with their numbers."""
    text, link = prose(app), app.query_params
    if app.error:
        assert len(app.error[0].value.split()) > 3, link
        return
    for table in [table for tables in charts(app) for table in tables]:
        text += " " + " ".join(
            str(cell)
            for _, column in table.select_dtypes(exclude="number").items()
            for cell in column.dropna().unique()
        )
    assert all(any(len(table) for table in tables) for tables in charts(app)), link
    if not any(junk in str(link) for junk in ("'nan'", "'inf'")):  # which may be a state's name
        assert not re.findall(r".{0,40}\b(?:nan|inf)\b", text), link
    for low, high in re.findall(f"the lowe(?:r|st) [\\w ]+, {NUMBER} against {NUMBER}", text):
        assert as_number(low) <= as_number(high), link


def as_number(shown):
    return float(shown.replace("−", "-").replace(",", ""))


def random_settings(rng, name, tab):
    """Half of the controls move, mostly to an end. Sizes stay small: the largest have their own test."""
    s = page_named(name).defaults.changed(Settings.tab.at(tab.name), Settings.seed.at(rng.randrange(1000)))
    for control in [control for control in s.controls().values() if control in tab.controls]:
        value, offered = s.value_of(control), choices(control, s)
        if isinstance(control, Text):
            value = rng.choice([value, *TEXTS.get(s.prefix, [])])
        elif isinstance(control, Several):
            value = rng.sample(offered, rng.randint(1, min(control.most or 9, len(offered))))
        elif sets_a_size(control):
            value = rng.choice([offered[0], *offered[: len(offered) // 2 + 1]])
        elif offered and rng.random() < 0.5:
            value = rng.choice([offered[0], offered[-1], rng.choice(offered)])
        s = s.changed(control.at(value))
    return s.chosen


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_random_and_extreme_settings(name, tab):
    rng = random.Random(f"{name} {tab.name}")
    for _ in range(ROUNDS):
        check(visit(name, **random_settings(rng, name, tab)))


@pytest.mark.parametrize(("name", "tab"), TABS)
def test_mangled_links(name, tab):
    rng, kind = random.Random(f"{name} {tab.name}"), page_named(name).kind
    others = [name for name in kind.controls() if name not in ("tab", "projector")]
    for _ in range(ROUNDS - 1):
        query = {kind.key(other): rng.sample(JUNK, rng.choice((1, 1, 2))) for other in others if rng.random() < 0.6}
        check(visit(name, query | {"unknown": "1"}, tab=rng.choice([tab.name] * 5 + JUNK[:2])))


def visit_the_largest_settings():
    for name, tab in all_tabs():
        check(app := visit(name, **(settings := largest_settings(name, tab))))
        if charts(app) and not app.error:
            for table in details.tables(answer_of(name, **settings)).values():
                assert table.result.size <= details.MAX_DOWNLOAD_CELLS, (name, tab.name, table.name)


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
