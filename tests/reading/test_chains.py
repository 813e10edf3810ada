import random

import pytest

import rlcore as rl
from rlcore.reading.chains import read_chain

CLEAN = [("A", "B", 0.25, -1), ("A", "End", 0.75, 0.5), ("B", "End", 1, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "A, B, 0.25, -1\nA, End, 0.75, 0.5\nB, End, 1, 5",
        "A,B,.25,−1\nB,End,1,+5\na,End,.75,½,,\n",
        "A B 1/4 -1\nA End 3/4 1/2\nB End 1 5",
        "A\tB\t25%\t-1\nA\tEnd\t75 %\t0,5\nB\tEnd\t100%\t5\t\t",
        "A;B;0,25;-1\nA;End;0,750;0,5\nB;End;1;5",
        "A B 0,25 -1\nA End 0,75 0,5\nB End 1 5",
        "A → B, 0.25, -1\nA -> End: 0.75, 0.5\nB => End 1 5",
        "A → B (0.25, -1)\nA → End (0.75, 0.5)\nB → End (1, 5)",
        "A → B, p=0.25, r=-1\nA → End (reward: 0.5, prob: 0.75)\nB → End p = 1 r = 5",
        "A --(0.25, -1)--> B\nA --(0.75, 0.5)--> End\nB --(1, 5)--> End",
        "Lecture 2\ngamma = 0.9\n# the start\n1. A, B, 0.25, -1  # rare\n2. A, End, 0.75, 0.5\n- B, End, 1, 5",
        "From,To,Probability,Reward\nA,B,0.25,-1\nA,End,0.75,0.5\nB,End,1,5",
        "from → to, probability, reward\nA → B, 0.25, -1\nA → End, 0.75, 0.5\nB → End, 1, 5",
        "reward\tnote\tp\tnext state\tstate\n-1\trare\t0,25\tB\tA\n0,5\t\t0,75\tEnd\tA\n5\t\t1\tEnd\tB",
        "From\tTo\tP\tR\nA\tB\t0.25\t-1\n\tEnd\t0.75\t0.5\nB\tEnd\t1\t5",
        "From,To,Probability (%),Reward\nA,B,25,-1\nA,End,75,0.5\nB,End,100,5",
        "| s | s' | r | P(s'\\|s) |\n|-|-|-|-|\n| A | B | -1 | 0.25 |\n| A | End | 0.5 | 0.75 |\n| B | End | 5 | 1 |",
        "$s$ & $s'$ & $p$ & $r$ \\\\ \\hline\n"
        "A & B & $\\frac{1}{4}$ & $-1$ \\\\\nA & End & 75\\% & 0.5 \\\\\nB & End & 1 & 5",
        "rows = [('A', 'B', 1/4, -1),\n  ('A', 'End', 0.75, 0.5),\n  ('B', 'End', 1, 5)]",
        "(A, B, 0.25, -1)\n(A, End, 0.75, 0.5)\n(B, End, 1, 5)",
        "s, s', p(s'|s), r(s,s')\nA, B, 0.25, -1\nA, End, 0.75, 0.5\nB, End, 1, 5",
        "{'A': {'B': (0.25, -1), 'End': (0.75, 0.5)},\n 'B': {'End': (1, 5)}, 'End': {}}",
        "Move,,Outcome,\nfrom,to,p,r\nA,B,0.25,-1\nA,End,0.75,0.5\nfrom,to,p,r\nB,End,1,5\nTotal,,2,4.5",
        "Start: A\nTerminal: End\nA, B, 0.25, -1\nA, End, 0.75, 0.5\nB, End, 1, 5",
        "A, B, 0.25, -1\nA, A, 0, 0\nA, End, 0.75, 0.5\nB, End, 1, 5",
    ],
)
def test_what_people_type_reads_the_same(text):
    assert read_chain(text).rows == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Class 1, Class 2, 1, -2\nClass 2, Late bus, 1, 3",
        "Class 1 → Class 2 1 -2\nClass 2 → Late bus 1 3",
        "Class 1,class 2,1,-2\nClass 2,Late bus,1,3",
        "Class 1 -> Class 2: 1 -2\nClass 2 -> Late bus: 1 3",
    ],
)
def test_names_may_hold_spaces_and_numbers(text):
    assert read_chain(text).rows == [("Class 1", "Class 2", 1, -2), ("Class 2", "Late bus", 1, 3)]


def test_states_come_in_order_of_their_own_rows_and_the_rest_are_terminal():
    chain = read_chain("My chain\n1, 3, 0.5, 0\n2, Lose, 1, -1\n3, 2, 1, 0\n1, Win, 0.5, 1")
    assert (chain.state_names, chain.terminal_names) == (["1", "2", "3"], ["Win", "Lose"])
    assert chain.transitions == [[(0.5, 2, 0, False), (0.5, 0, 1, True)], [(1, 1, -1, True)], [(1, 1, 0, False)]]
    assert (chain.summary, chain.skipped) == ("3 states, 4 transitions", [(1, "My chain", "a title")])
    assert chain.table().iloc[1].tolist() == ["1", "Win", 0.5, 1]


def test_a_rare_transition_and_a_loop_for_nothing_are_kept_as_typed():
    rows = [("A", "End", 0.9999999, 0), ("A", "Crash", 1e-7, -1e9), ("End", "End", 1, 0)]
    assert read_chain("\n".join(", ".join(map(str, row)) for row in rows)).rows == rows


@pytest.mark.parametrize("third", ["0.33", "33.3%", "0.333333", "1/3"])
def test_rounded_thirds_are_thirds(third):
    chain = read_chain("\n".join(f"A, {to}, {third}, 0" for to in "XYZ"))
    assert chain.table()["probability"].tolist() == pytest.approx([1 / 3] * 3, abs=1e-15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "empty"),
        ("A, B, 1, 0\nB, A, 0.5, 0\nB, End, 0.49, 0", "line 2: .*'B', on lines 2, 3, sum to 0.99"),
        ("A, B, 0.5, 0", "line 1: .*'A' sum to 0.5"),
        ("P, Q, 0.996, 0\nP, Crash, 0.003, -1000", "'P', on lines 1, 2, sum to 0.999,"),
        ("P, Q, 1, 0\nP, Crash, 0.00005, -1000", "sum to 1.00005"),
        ("A, X, 0.33, 0\nA, Y, 0.33, 0\nA, Z, 0.33, 0\nA, Crash, 0.003, -1000", "sum to 0.993"),
        ("Start: B\nA, B, 1, 0\nB, End, 1, 1", "line 1: the start is the first row's state"),
        ("A, B, 1, 0\nB, End, 1, 1\nstart = B", "line 3: the start is the first row's state"),
        ("Terminal: B\nA, B, 1, 0\nB, End, 1, 1", "'B' is called terminal"),
        ("A, B, 1, -1\nP(End|B) = 1, r = 2", "line 2: .*a row needs 4"),
        ("Desk.Cafe.1.-1\nCafe, Home, 1, 2", "line 1: .*a row needs 4"),
        ("{0: [(0.5, 0, 0), (0.5, 1, 1)]}", "'0.5' stands where the next state belongs"),
        ("from,to,p,r,done\nA,A,1,1,True", "no column 'done'"),
        ("A, B, -1, 1", "the probability '-1' is not from 0 to 1"),
        ("A, B, O.5, 1", "the probability 'O.5' is not a number"),
        ("A, B, 1, 1O", "'1O', which is not a number"),
        ("A;B;0,5;1\nA;C;0,5;1.200", "line 2: '1.200' is ambiguous"),
        ("A, B, 1, inf", "not finite"),
        ("A, B, 0,5, 1", "5 items.*decimal point"),
        ("A, B, 1", "3 items"),
        ("Class 1, Class 2, 1", "3 items"),
        ("Class 1 → Class 1 1", "'Class' is ambiguous"),
        ("A, , 1, 0", "item 2 is empty"),
        ("from, to, reward\nA, B, 0", "no column for the probability"),
        ("from,to,p,r\nA,B,1,", "line 2: the reward after 'B' is missing"),
        ("\n".join(f"S{k}, S{k + 1}, 1, 0" for k in range(101)), "line 101: 'S100' .*100 states"),
        ("from,to,p,r" + ",x" * 200 + "\nA,B,1,0", "204 columns, and the limit is 200"),
        ("P = [" + "[1]," * 201 + "]\nR = [1]", "the matrix is too large"),
        ("A, B, 1, 0\n" * 10_000, "limit is 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_chain_names_the_row_or_the_state(text, cause):
    with pytest.raises(rl.ReadingError, match=cause):
        read_chain(text)


@pytest.mark.parametrize(
    "form", ["{}, {}, {}, {}", "{}\t{}\t{}\t{}", "{} → {}: {}, {}", "{} -> {} {} {}", "({!r}, {!r}, {}, {})"]
)
def test_a_chain_reads_back_the_same(form):
    rng = random.Random(form)
    for _ in range(50):
        names = rng.choice(
            [["A", "B", "C"], ["1", "2", "3"], ["S", "P", "R"], ["Class 1", "Class 2", "The pub"], ["(0,0)", "(0,1)"]]
        )
        rows = [
            (name, rng.choice([*names, "End"]), probability, rng.choice([0, -1, 2.5]))
            for name in names
            for probability in rng.choice([[1], [0.5, 0.5], [0.125, 0.875]])
        ]
        assert read_chain("\n".join(form.format(*row) for row in rows)).rows == rows
