import csv
import io

import pandas as pd
import pytest

from rlcore.ui.details import to_csv
from rlcore.ui.text import fixed, percent, short
from tests.ui.visits import charts, click, prose, ran, visit


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("your_map", {"map": "S.x\n..G"}, "'x' at row 1, column 3"),
        ("your_map", {"map": "S#G", "tab": "Sweeps"}, "unreachable"),
        ("one_episode", {"text": "A,1\nB,one", "tab": "Your episodes"}, "On line 2"),
        ("one_episode", {"text": "A,1\nB,one", "tab": "Your replay"}, "On line 2"),
    ],
)
def test_bad_text_gets_its_message_and_is_kept(name, settings, cause):
    app = visit(name, **settings)
    assert cause in prose(app)
    assert click(app, "Reset").text_area[0].value == next(iter(settings.values()))


def test_a_map_with_no_way_through_can_still_be_painted():
    assert [name for name, _, _ in charts(visit("your_map", map="S#G"))] == ["Your map"]


def test_names_stay_text_in_the_snippet():
    app = visit("one_episode", tab="Your episodes", text="'''+1/0+''',1,\\\"),2")
    app.session_state["details"] = True
    names = {}
    exec(ran(app).code[0].value, names)
    assert names["log"].state_names == ["'''+1/0+'''", '\\")']


def test_names_stay_text_in_a_spreadsheet():
    table = pd.DataFrame({"state": ["=1+1", "@x", "-A", "家,B"], "value": [-1.0, 2, 3, 4]})
    rows = list(csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["state", "'=1+1", "'@x", "'-A", "家,B"]
    assert rows[1][1] == "-1.0"


def test_the_replay_writes_an_update_with_its_numbers():
    app = visit("one_episode", tab="Your replay", alpha=0.1, text="E,1\nD,0,E,1", number=2, typed_initial=0.5)
    captions = set(charts(app)[0][2]["captions"]["text"])
    assert "V(D) ← 0.50 + 0.1 × (0 + 0.55 − 0.50) = 0.505" in captions
    assert "V(D) ← 0.50 + 0.1 × (1 − 0.50) = 0.55" in captions


def test_the_table_marks_the_visits_that_first_visit_skips():
    app = visit("one_episode", tab="Your replay", text="A,0,B,2,A,3")
    app.session_state["updates"] = True
    table = ran(app).dataframe[0].value
    assert (table["Note"] != "").tolist() == [False, False, True, False, False, False]


def test_numbers_in_sentences():
    assert [fixed(-0.0001), fixed(-2.5, 1), short(100.0), short(0.25), short(1e20)] == [
        "0.000",
        "−2.5",
        "100",
        "0.25",
        "1e+20",
    ]
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]
