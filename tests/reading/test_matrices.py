import numpy as np
import pandas as pd
import pytest

import rlcore as rl
from rlcore.reading.chains import read_chain

P, R = np.array([[0, 0.6, 0.4], [0, 0, 1], [0, 0, 1]]), [-1, 2, 0]

FORMS = {
    "printed": lambda table: repr(table.assign(Reward=R)),
    "printed with a column of states": lambda table: repr(table.assign(Reward=R).rename_axis("state").reset_index()),
    "printed without labels": lambda table: table.assign(Reward=R).to_string(index=False),
    "cells": lambda table: table.assign(Reward=R).to_csv(sep="\t"),
    "cells without the corner": lambda table: table.assign(Reward=R).to_csv(sep="\t").strip(),
    "blanks for 0": lambda table: table.replace(0, np.nan).assign(Reward=R).to_csv(sep="\t"),
    "decimal commas": lambda table: table.assign(Reward=R).to_csv(sep=";", decimal=",", index_label="From\\To"),
    "rewards first": lambda table: table.assign(Reward=R)[["Reward", *table]].to_csv(),
    "rewards below": lambda table: table.to_csv() + "Reward,-1,2,0",
    "columns in another order": lambda table: table[table.columns[::-1]].assign(Reward=R).to_csv(sep=" ").strip(),
    "NumPy": lambda table: f"import numpy as np\nstates = {list(table)}\nP = np.{P!r}\nR = np.array({R}, dtype=float)",
    "rewards by name": lambda table: (
        f"rewards = {dict(zip(table, R, strict=True))}\nP = {P.tolist()}\nS = {list(table)}"
    ),
    "as NumPy prints": lambda table: f"states = {list(table)}\nTransition matrix:\n{P}\nRewards:\n{np.array(R)}",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "names", [["Desk", "Cafe", "Home"], ["Class 1", "Class 2", "Bed"], ["S1", "S2", "S3"], list("SRP"), [1, 2, 3]]
)
def test_a_matrix_gives_its_transitions(names, form):
    a, b, c = map(str, names)
    rows = read_chain(FORMS[form](pd.DataFrame(P, names, names))).rows
    assert sorted(rows) == sorted([(a, b, 0.6, -1), (a, c, 0.4, -1), (b, c, 1, 2), (c, c, 1, 0)])


@pytest.mark.parametrize(
    "text",
    [
        "P = [[0, 3/5, 2/5],  # from the desk\n [0, 0, 1], [0, 0, 0]]\nR = [[-1], [2], [0]]",
        "P = [[0, 0.6, 0.4], [0, 0, 1], [0, 0, 0]]\nR = [[0, -1.4, -0.4], [0, 0, 2], [0, 0, 0]]",
        "0 0.6 0.4 -1\n0 0 1 2\n0 0 0 0",
        "| | A | B | End | R |\n|-|-|-|-|-|\n| A | | 60% | 40% | -1 |\n| B | | | 1 | 2 |",
        "     [,1] [,2] [,3]\n[1,]    0  0.6  0.4\n[2,]    0  0.0  1.0\n[3,]    0  0.0  0.0\nR = [-1, 2, 0]",
    ],
)
def test_a_states_reward_is_paid_on_leaving_it(text):
    assert rl.Chain.from_text(text).true_values().tolist() == pytest.approx([-1 + 0.6 * 2, 2])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 0.5 0.5 0\n0 0 0.5 0.5\n0 0 0 1\n0 0 0 1", "a matrix with no rewards"),
        (",A,B\nA,.5,.5\nB,0,1", "a matrix with no rewards"),
        ("P = [[.5, .5], [0, 1]]\nR = [1, 0, 3]", "line 2: .*2 rows .*there are 3"),
        ("P = [[.5, .5],\n[1]]\nR = [1, 0]", "line 2: the row of '1' has 1 number, and needs 2"),
        ("P = [[.5, 0], [.5, 1]]\nR = [1, 0]", "from '0' sum to 0.5"),
        ("P = [[.5, .5], [0, 1]]\nV = [1, 0]", "'V' is one list too many"),
        ("P = np.array([[.5, 0], [.5, 1]]).T\nR = [1, 0]", "code, which is not run"),
        ("P = [[.5, .5], [0, 1]]\nR = np.exp([1, 0])", "code, which is not run"),
        (",A,B,R\nA,.5,.5,1\nBb,0,1,0", "line 3: .*a row for 'Bb', but no column"),
        (",A,B,R\nA,.5,O.5,1\nB,0,1,0", "line 2: the probability 'O.5' is not a number"),
    ],
)
def test_a_bad_matrix_names_the_cause(text, cause):
    with pytest.raises(rl.ReadingError, match=cause):
        read_chain(text)


def test_transitions_between_numbered_states_are_no_matrix():
    assert read_chain("0, 1, 1, 0\n1, 0, 1, 5").rows == [("0", "1", 1, 0), ("1", "0", 1, 5)]
