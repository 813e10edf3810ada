"""Settings, and their link."""

import csv
import io
import random
from urllib.parse import parse_qs, urlencode

import numpy as np
import pandas as pd
import pytest

from rlcore.checks import MAX_SEED
from rlcore.ui.controls import Memo, Several, Slider, Text
from rlcore.ui.details import to_csv
from rlcore.ui.settings import Settings
from rlcore.ui.site import NAMES, choices, page_named
from tests.ui.visits import unmarked, visit


class Notes(Settings):
    prefix = "notes"

    size = Slider("Size", 3, 1, 9, 1)
    text = Text("Text", "")
    memo = Memo("Memo", "")


@pytest.mark.parametrize("name", NAMES)
def test_after_any_changes_the_link_gives_the_same_settings(name):
    rng, s = random.Random(name), page_named(name).defaults
    controls = list(s.controls().values())
    for control in rng.choices(controls, k=300):
        if offered := choices(control, s):
            s = s.changed(
                control.at(
                    rng.sample(offered, rng.randint(0, 2)) if isinstance(control, Several) else rng.choice(offered)
                )
            )
        opened, dropped = s.from_link(s.tabs, parse_qs(urlencode(s.link(), doseq=True), keep_blank_values=True))
        assert not dropped
        assert {c.name: opened.value_of(c) for c in controls} == {c.name: s.value_of(c) for c in controls}


@pytest.mark.parametrize(
    ("text", "memo", "kept"),
    [
        ("a" * 7000, "", {"text"}),
        ("家" * 800, "", {"text"}),
        ("家" * 900, "b", {"memo"}),
        ("a" * 4000, "b" * 5000, {"text"}),
        ("\n" * 3000, "," * 3000, set()),
    ],
    ids=["letters", "wide characters", "too many of them", "too long together", "each too long"],
)
def test_a_link_stays_under_8_kb_by_leaving_out_its_longest_text(text, memo, kept):
    link = Notes({"only": "Only"}, [Notes.text.at(text), Notes.memo.at(memo), Notes.size.at(5)]).link()
    assert len(urlencode(link, doseq=True)) < 7800
    assert set(link) == set(map(Notes.key, kept | {"size"}))


@pytest.mark.parametrize(
    ("text", "seed"),
    [("20231234", 20231234), ("20,231,234", 20231234), (" 7 ", 7), ("5.0", 5), (str(MAX_SEED), MAX_SEED)],
)
def test_a_page_takes_every_seed_that_the_library_does(text, seed):
    s, dropped = Notes.from_link({"only": "Only"}, {"notes_seed": [text]})
    assert (s.seed, dropped) == (seed, {})


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("walk_seed", str(MAX_SEED + 1)),
        ("walk_seed", "1,5"),
        ("walk_states", "99"),
        ("walk_tab", "X"),
        ("walk_tpyo", "1"),
    ],
)
def test_a_page_says_what_it_drops_from_a_link(key, text):
    app = visit("random_walk", {key: text})
    assert f"{key} = {text}" in unmarked(app.warning[0].value)
    assert not app.query_params


def test_a_csv_file_keeps_names_as_text_and_holds_no_infinity():
    table = pd.DataFrame({"state": ["=1+1", "@x", "-A", "家,B"], "value": [-1.0, 2, -np.inf, 4]})
    for kind in ("str", "category", "object"):
        rows = list(csv.reader(io.StringIO(to_csv(table.astype({"state": kind})).decode("utf-8-sig"))))
        assert rows[1:] == [["'=1+1", "-1.0"], ["'@x", "2.0"], ["'-A", ""], ["家,B", "4.0"]]
    assert to_csv(pd.DataFrame({"=A": [1]})).decode("utf-8-sig").startswith("'=A")
