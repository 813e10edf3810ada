"""Tables as pandas and R print or save them, the lab's own among them."""

import pandas as pd
import pytest

import rlcore as rl
from rlcore.reading.chains import read_chain
from tests.reading.told import told

FORMS = {
    "printed": repr,
    "without its indent": lambda table: repr(table).strip(),
    "without an index": lambda table: table.to_string(index=False),
    "filtered": lambda table: repr(table.set_axis(range(8, 8 + 3 * len(table), 3))),
    "at the prompt": lambda table: ">>> df\n" + table.to_string(show_dimensions=True) + "\n>>> ",
    "CSV": lambda table: table.to_csv(),
    "from a notebook": lambda table: table.to_csv(sep="\t").lstrip(),
    "write.table": lambda table: table.to_csv(sep=" ", index_label=False),
    "JSON": lambda table: table.to_json(orient="records"),
    "JSON lines": lambda table: table.to_json(orient="records", lines=True),
    "columns": lambda table: repr(table.to_dict("list")),
}
LOGS = [
    "A, 0, B, -1.5, End\nB, 1",
    "Class 1, -2, Class 2, -2, Sleep\nClass 2, 10",
    "Leaving office, go left, 5, Bus stop, up, -1\nBus stop, up, 3",
    "(0,0), 1, (0,1), 2\n(0,1), 3",
    "s,a,r,sp,terminated,truncated\n0,1,1,4,False,False\n4,0,2,7,False,True\n0,1,4,15,True,False",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", LOGS)
def test_the_labs_table_of_episodes_reads_back(text, form):
    log = rl.parse_episodes(text)
    assert rl.parse_episodes(FORMS[form](log.table())) == log


@pytest.mark.parametrize("index", ["episode", ["episode", "step"]])
@pytest.mark.parametrize("text", LOGS)
def test_an_index_with_a_name_is_a_column(text, index):
    log = rl.parse_episodes(text)
    assert rl.parse_episodes(repr(log.table().set_index(index))) == log


def test_the_labs_table_of_returns_reads_back():
    log = rl.parse_episodes(LOGS[1])
    assert rl.parse_episodes(rl.visit_returns(log).to_string()) == log


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "text", ["Class 1, Class 2, .5, -2\nClass 1, The pub, .5, -2\nClass 2, End, 1, 3", "A, B, 1, 0\nB, End, 1, 0"]
)
def test_the_labs_table_of_a_chain_reads_back(text, form):
    chain = read_chain(text)
    assert read_chain(FORMS[form](chain.table())) == chain


@pytest.mark.parametrize(
    "lines",
    [
        ["     State Reward NextState", "1 Bus stop     -1       Pub", "2      Pub      2      <NA>"],
        ["      state reward  done", "9  Bus stop     -1 FALSE", "10      Pub      2  TRUE"],
        [
            "   episode    state reward",
            "     <num>   <char>  <num>",
            "1:       1 Bus stop     -1",
            "2:       1      Pub      2",
        ],
        [
            "# A tibble: 2 × 3",
            "   step state    reward",
            "  <int> <chr>     <dbl>",
            "1     1 Bus stop     -1",
            "2     2 Pub           2",
        ],
        ['"step" "state" "reward"', '"1" 1 "Bus stop" -1', '"2" 2 "Pub" 2'],
    ],
    ids=["data.frame", "later rows", "data.table", "tibble", "write.table"],
)
def test_what_r_prints(lines):
    assert told("\n".join(lines)) == "Bus stop -1 Pub 2"


def test_a_gap_in_a_column_does_not_rename_its_states():
    table = pd.DataFrame({"state": [4, 5, 4], "reward": [1, 2, 3], "next_state": [5, None, None]})
    assert told(repr(table)) == "4 1 5 2 / 4 3"


@pytest.mark.parametrize(
    "text",
    [
        repr(rl.parse_episodes("A, 1, " * 100).table()),
        repr(pd.DataFrame({"episode": [1], "state": "A", "reward": 1} | {f"column{k}": 1 for k in range(30)})),
        "  episode state reward\n1       1 A         -1\n# 29 more rows",
    ],
    ids=["rows", "columns", "tibble"],
)
def test_a_table_that_was_shortened_in_print_is_refused(text):
    with pytest.raises(rl.ReadingError, match="left out"):
        rl.parse_episodes(text)
