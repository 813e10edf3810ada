"""Episodes as they come from courses, forums, spreadsheets, PDFs, LaTeX and Python."""

import pytest

import rlcore as rl
from tests.reading.told import told

EXAMPLE_6_4 = "A 0 B 0" + " / B 1" * 6 + " / B 0"

READINGS = {
    "P 0 Q 1 / Q 0": [
        # Titles, comments, headings and labels
        "Homework data\n# from the lecture\nP, 0, Q, 1\nQ, 0",
        "Homework 3\nP, 0, Q, 1\nQ, 0",
        "CS 234 data for the spring term\n=====\nP 0 Q 1\nQ 0",
        "Exercise 6.4: The predictor\nSuppose that you observe these 2 episodes:\nP,0,Q,1\nQ,0\nWhat is V(P)?",
        "Random walk, as played in class,,,\n,,,\nP,0,Q,1\nQ,0,,",
        "gamma = 0.9\nα: 0.1\nP, 0, Q, 1  # the long one\nQ, 0 // short",
        "作业数据\nP，0，Q，1\nQ，0",
        "Episode 1\nP, 0, Q, 1\nEpisode 2\nQ, 0",
        "## Episode 1\nP, 0\nQ, 1\n\n## Episode 2\nQ, 0",
        "**Episode 1:**\n- P, 0\n- Q, 1\n**Episode 2:**\n- Q, 0",
        "Episode 1:\n1. P, 0\n2. Q, 1\nEpisode 2:\n1. Q, 0",
        "First episode:\nP, 0\nQ, 1\nSecond episode:\nQ, 0",
        "Game 1\nP, 0\nQ, 1\nGame 2\nQ, 0",
        "Episode 1\nP, 0, Q, 1\nReturn: 1\nEpisode 2\nQ, 0\nReturn: 0",
        "Episode 1\nP, 0, Q, 1\nAnd another:\nQ, 0",
        "P, 0, Q, 1 (return 1)\nQ, 0, G = 0\nTotal,1",
        "Episode 1,P,0\nEpisode 1,Q,1\nEpisode 2,Q,0",
        "Time\tState\tReward\n6:00\tP\t0\n6:05\tQ\t1\n6:00\tQ\t0",
        "<P, 0> -> <Q, 1> -> ⊥\n<Q, 0> -> ⊥",
        "Run 1:\nP, 0\nQ, 1\nRun 2:\nQ, 0",
        "Trial 1: P, 0, Q, 1\nTrial 2: Q, 0",
        "**Episode 1:** P, 0, Q, 1\n**Episode 2**: Q, 0",
        "Episode #1 - P, 0, Q, 1\nEpisode #2 - Q, 0",
        "Episode 1 P 0 Q 1\nEpisode 2 Q 0",
        "Ep1: P,0,Q,1  Ep2: Q,0",
        "Episode 1: P, 0; Q, 1\nEpisode 2: Q, 0",
        "Episode 1: P, 0,\nQ, 1\nEpisode 2: Q, 0",
        "Monday: P, 0, Q, 1\nTuesday: Q, 0",
        "τ1 = P, 0, Q, 1\nτ2 = Q, 0",
        "τ₁=(P, 0, Q, 1)\nτ₂=(Q, 0)",
        "e1=P,0,Q,1\ne2=Q,0",
        "#1: P, 0, Q, 1\n#2: Q, 0",
        "a) P, 0, Q, 1\nb) Q, 0",
        "(i) P, 0, Q, 1\n(ii) Q, 0",
        "(1) P, 0, Q, 1\n(2) Q, 0",
        "1: P, 0, Q, 1\n2: Q, 0",
        "1.\tP, 0, Q, 1\n2.\tQ, 0",
        "> P, 0, Q, 1\n> Q, 0",
        "* `P, 0, Q, 1`\n* `Q, 0`",
        "Step 1: P, 0\nStep 2: Q, 1\nStep 1: Q, 0",
        "t=0: P, 0\nt=1: Q, 1\nt=0: Q, 0",
        # Spreadsheets and tables
        "Episode 1\tP\t0\tQ\t1\nEpisode 2\tQ\t0\t\t",
        "Run 1,P,0,Q,1\nRun 2,Q,0,,",
        "1\tP\t0\tQ\t1\n2\tQ\t0",
        "E1;P;0;Q;1\nE2;Q;0",
        "State 1\tReward 1\tState 2\tReward 2\nP\t0\tQ\t1\nQ\t0\t\t",
        "Name,S0,R1,S1,R2,Return\nAda,P,0,Q,1,1\nBo,Q,0,,,0",
        "\tS0\tR1\tS1\tR2\n1\tP\t0\tQ\t1\n2\tQ\t0",
        "state, reward, state, reward, ...\nP, 0, Q, 1\nQ, 0",
        "state, reward\nP, 0, Q, 1\nQ, 0",
        "\tP\t0\tQ\t1\n\tQ\t0",
        '"P, 0, Q, 1"\n"Q, 0"',
        "sep=;\nP;0;Q;1\nQ;0",
        "P | 0 | Q | 1\nQ | 0",
        "| Episode | Steps |\n|---|---|\n| 1 | P, 0, Q, 1 |\n| 2 | Q, 0 |",
        "| Episode | State | Reward |\n|:--|:-:|--:|\n| 1 | P | 0 |\n| 1 | Q | 1 |\n| 2 | Q | 0 |",
        "Reward;State;Episode\n0,0;P;first\n1,0;Q;first\n0,0;Q;second",
        "episode\tstate\treward\n1\tP\t0\n\tQ\t1\n2\tQ\t0",
        "Episode,State,Reward\nEpisode 1,P,0\nEpisode 1,Q,1\nEpisode 2,Q,0",
        "t,S_t,R_{t+1}\n0,P,0\n1,Q,1\n2,End,\n0,Q,0\n1,End,-",
        'ep,t,s,r,note\n1,2,Q,1,\n2,1,Q,0,"short, sadly"\n1,1,P,0,',
        ",episode,state,reward\n0,0,P,0.0\n1,0,Q,1.0\n2,1,Q,0.0",
        "   episode state  reward\n0        0     P     0.0\n1        0     Q     1.0\n2        1     Q     0.0",
        "state,reward,done\nP,0,FALSE\nQ,1,TRUE\nQ,0,TRUE",
        "State,Reward,Next state\nP,0,Q\nQ,1,End\nQ,0,End",
        "From\tTo\tReward\nP\tQ\t0\nQ\tEnd\t1\nQ\tEnd\t0",
        "Episode 1\nState\tReward\nP\t0\nQ\t1\nEpisode 2\nState\tReward\nQ\t0",
        "Episode 1\n(P,0,Q)\n(Q,1,End)\nEpisode 2\n(Q,0,End)",
        # LaTeX
        "$P, 0, Q, 1$\n$Q, 0$",
        "\\begin{itemize}\n\\item $P \\to 0 \\to Q \\to 1$\n\\item $Q \\rightarrow 0$\n\\end{itemize}",
        "\\begin{tabular}{|c|c|c|c|}\n\\hline\n$P$ & 0 & $Q$ & 1 \\\\ \\hline\n$Q$ & 0 & & \\\\\n\\end{tabular}",
        "\\[ \\text{P} \\xrightarrow{0} \\text{Q} \\xrightarrow{1} T \\]\n\\[ \\text{Q} \\xrightarrow{0} T \\]",
        "$\\tau_1 = \\langle P, 0, Q, 1 \\rangle$\n$\\tau_2 = \\langle Q, 0 \\rangle$",
        # Brackets, keys and Python
        "(P, 0), (Q, 1)\n(Q, 0)",
        "(P,0) → (Q,1) → End\n(Q,0) → End",
        "(P,0)(Q,1); (Q,0)",
        "{P, 0, Q, 1}, {Q, 0}",
        "⟨P, 0, Q, 1⟩\n⟨Q, 0⟩",
        "P (0) → Q (+1)\nQ (0)",
        "P(0) → Q(+1) → End\nQ(0) → End",
        "P --(0)--> Q --(+1)--> T\nQ --(0)--> T",
        "P: 0, Q: 1\nQ: 0",
        "s=P, r=0, s=Q, r=1\ns=Q, r=0",
        "S0 = P, R1 = 0, S1 = Q, R2 = 1, S2 = End\nS0 = Q, R1 = 0, S1 = End",
        "Episode 1\nState: P, Reward: 0\nState: Q, Reward: 1\nEpisode 2\nState: Q, Reward: 0",
        "[[('P', 0.), ('Q', 1.)],\n [('Q', 0.)]]",
        "episodes = [\n    ['P', 0, 'Q', 1],  # long\n    ['Q', 0],\n]",
        "ep1 = [('P', 0), ('Q', 1)]\nep2 = [('Q', 0)]",
        "['P', 0, 'Q', 1, 'T']\n['Q', 0, 'T']",
        "[‘P’, 0, ‘Q’, 1]\n[“Q”, 0]",
        "Episode 1: [('P', 0), ('Q', 1)]\nEpisode 2: [('Q', 0)]",
        "[[('P', np.float64(0.0)), ('Q', np.int64(1))], [('Q', 0)]]",
        '{"one": [["P", 0], ["Q", 1]], "two": [["Q", 0]]}',
        '[{"states": ["P", "Q"], "rewards": [0, 1]}, {"states": ["Q"], "rewards": [0]}]',
        '{"state": "P", "reward": 0, "done": false}\n{"reward": 1, "state": "Q", "done": true}\n'
        '{"state": "Q", "reward": 0, "done": true}',
        # Several on a line, wrapped lines, and other spellings
        "P, 0, Q, 1; Q, 0.",
        "P, 0, Q, 1 | Q, 0",
        "P,0,Q,1\tQ,0",
        "P 0 Q 1     Q 0",
        "P, 0, Q, 1, End     Q, 0, End",
        "P → 0 →\nQ → 1\nQ → 0",
        "P    0   Q    1\nQ    0",
        "P,0,Q,1\nＱ,0",
        "P, 0, Q, 1, End.\nQ, 0, End.",
    ],
    "P 0 Q 0 / Q 2 / Q 3 / Q 1": ["P, 0, Q, 0          Q, 2\nQ, 3          Q, 1"],
    "P 0 Q 1 / Q 0 / Q 1": ["P, 0, Q, 1; Q, 0; Q, 1."],
    EXAMPLE_6_4: [
        "A, 0, B, 0          B, 1\nB, 1                B, 1\nB, 1                B, 1\nB, 1                B, 0",
        "A, 0, B, 0 B, 1\nB, 1 B, 1\nB, 1 B, 1\nB, 1 B, 0",
        "A,0,B,0 B,1\nB,1 B,1\nB,1 B,1\nB,1 B,0",
        "A, 0, B, 0\tB, 1\nB, 1\tB, 1\nB, 1\tB, 1\nB, 1\tB, 0",
        "A, 0, B, 0 B, 1 B, 1 B, 1 B, 1 B, 1 B, 1 B, 0",
        "$A,0,B,0$ & $B,1$ \\\\\n$B,1$ & $B,1$ \\\\\n$B,1$ & $B,1$ \\\\\n$B,1$ & $B,0$",
        *(f"A, 0, B, 0\n{six}\nB, 0" for six in ("B, 1 (x6)", "B,1 ×6", "B, 1 x 6", "B 1 (6 times)", "6 × B, 1")),
        *(f"A, 0, B, 0\n{six}\nB, 0" for six in ("6x (B, 1)", "6 times: B, 1", "(B, 1) * 6", "B, 1 [6x]", "B,1 (×6).")),
        "A, 0, B, 0; B, 1 (x6); B, 0",
        "Episode 1: A, 0, B, 0\nEpisodes 2–7: B, 1\nEpisode 8: B, 0",
    ],
    "P 1 Q -2 P 4": [
        "P+1 → Q-2 → P+4 → terminate",
        "P + 1 → Q − 2 → P + 4 → terminate",
        "P +1 -> Q -2 -> P +4",
        "P+1 Q-2 P+4",
        "P+1->Q-2->P+4->T",
        "P+1, Q-2, P+4",
        "$P + 1 \\to Q - 2 \\to P + 4 \\to \\text{terminate}$",
    ],
    "P up 0 Q up 1 / Q down 0": [
        "P, up, 0, Q, up, 1, terminal\nQ, down, 0, terminal",
        "P up 0 Q UP 1\nQ down 0",
        "(P, up, 0), (Q, up, 1)\n(Q, down, 0)",
        "P, up → 0, Q, up → 1\nQ, down → 0",
        "P,up,0,Q,up,1; Q,down,0",
        "[[('P', 'up', 0), ('Q', 'up', 1)], [('Q', 'down', 0)]]",
        "episode,step,state,action,reward\n1,1,P,up,0\n1,2,Q,up,1\n2,1,Q,down,0",
        "r\ta\ts\ttrial\n0\tup\tP\t1\n1\tup\tQ\t1\n0\tdown\tQ\t2",
        "S0,A0,R1,S1,A1,R2\nP,up,0,Q,up,1\nQ,down,0,,,",
        "Episode 1:\nP, up, Q, 0\nQ, up, x, +1\nEpisode 2:\nQ, down, x, 0",
        "P, up, Q, 0\nQ, up, x, 1\nQ, down, x, 0",
        "(P, up, 0, Q)\n(Q, up, 1, T)\n(Q, down, 0, T)",
        "(P, up, 0, Q), (Q, up, 1, T)\n(Q, down, 0, T)",
        "(s, a, s', r)\n(P, up, Q, 0)\n(Q, up, T, 1)\n(Q, down, T, 0)",
        "s a r s′\nP up 0 Q\nQ up 1 T\nQ down 0 T",
        "[('P','up',0,'Q',False), ('Q','up',1,'P',True), ('Q','down',0,None,True)]",
        "obs,action,reward,next_obs,terminated,truncated\nP,up,0,Q,False,False\nQ,up,1,G,True,False\nQ,down,0,H,True,False",
        "s=P, a=up, r=0, s=Q, a=up, r=1\ns=Q, a=down, r=0",
    ],
    "P east -1 Q exit 5": ["Episode 1:\nP, east, Q, -1\nQ, exit, x, +5"],
    "s2 left 0 s1 left 1": ["s2, left, 0, s1, left, 1, terminal"],
    "s2 0 s1 0 s2 1 / s1 1": ["(s2, 0, s1, 0, s2, 1, terminal)\n(s1, 1, terminal)"],
    "s1 0 s2 1": ["s1,0,s2,1,s10", "s1+0 → s2+1"],
    "s1 left 0 / s2 right 1": ["s1, left, 0\ns2, right, 1"],
    "A → 0 B ← 1": ["A, →, 0, B, ←, 1", "A\t→\t0\tB\t←\t1"],
    "A a 0 B b 1": ["A, a, 0, B, b, 1"],
    "(0,0) -1 (0,1) 5": [
        "(0,0)\t-1\t(0,1)\t5",
        "(0, 0), -1, (0, 1), 5, (1, 1)",
        "(0,0) -1 (0,1) 5",
        '"(0, 0)",-1,"(0, 1)",5',
        "[((0, 0), -1), ((0, 1), 5)]",
        "step,state,reward\n1,(0,0),-1\n2,(0,1),5",
    ],
    "(13,2,False) 1 0 (20,2,False) 0 1": ["[((13, 2, False), 1, 0.0), ((20, 2, False), 0, 1.0)]"],
    "3 0 4 1": ["(3, 0), (4, 1)", "3 → 0 → 4 → 1 → 5", "Episode 1: 3, 0, 4, 1", "3,0,4,1", "[3, 0, 4, 1]"],
    "3 1 0 4 1 5": [
        "[(3, 1, 0), (4, 1, 5)]",
        "state,action,reward\n3,1,0,4,1,5",
        "3,1,0,4,False\n4,1,5,6,True",
        "[(3, 1, 0, 4), (4, 1, 5, 6)]",
    ],
    "Room 1 0 Room 2 1 / Room 2 5": [
        "Room 1,0,Room 2,1\nRoom 2,5",
        "Room 1 → 0 → Room 2 → 1 → Room 3\nRoom 2 → 5 → Room 3",
        "Room 1, 0, Room 2, 1     Room 2, 5",
    ],
    "Room 1 left 0 Room 2 right 1": ["Room 1, left, 0, Room 2, right, 1"],
    "s-1 0 s-2 1": ["s-1, 0, s-2, 1", "s-1    0    s-2    1"],
    "Lecture 2 / Pub 1 Lecture 0": ["Lecture 2\nPub 1 Lecture 0"],
    "s 0 r 1": ["s 0, r 1"],
    "R&D 0 R&D 1": ["R&D, 0, R&D, 1"],
    "8:00 0 9:30 1 / 9:30 5": ["8:00,0,9:30,1\n9:30,5"],
    ":red[x] 0 [a](b) 1 ![c](http://d) 2 <b>e</b> 3": [":red[x], 0, [a](b), 1, ![c](http://d), 2, <b>e</b>, 3"],
    "Run 1 0 Run 2 1": ["Run 1, 0, Run 2, 1"],
    "A 0.5 B 1 / B 1.5": [
        "A 0,5 B 1\nB 1,5",
        "A+0,5 → B+1\nB+1,5 → End",
        "episode;state;reward\n1;A;0,5\n1;B;1\n2;B;1,500",
    ],
    "Leaving office 5 Exit highway 10": ["Leaving office, 5, Exit highway, 10, Home"],
}


@pytest.mark.parametrize(("text", "reading"), [(text, key) for key, texts in READINGS.items() for text in texts])
def test_it_is_read_as_meant(text, reading):
    assert told(text) == reading


@pytest.mark.parametrize(
    ("text", "line", "item", "cause"),
    [
        ("State 3 → State 2 → State 1", 1, "State 3", "no rewards"),
        ("C, D, E\nC, B, A", 1, "C", "no rewards"),
        ("C D E", 1, "C", "no rewards"),
        ("(1,1) → (1,2) → (1,3)", 1, "(1,1)", "no rewards"),
        ("Class 1 → Class 2 → Pub → Sleep", 1, "Class 1", "no rewards"),
        ("Some words", 1, "Some words", "no rewards"),
        ("P, 0, Q, 1, ...", 1, "...", "not ended"),
        ("P, 0, Q, 1…", 1, "...", "not ended"),
        ("P, 0, Q, 1\n...", 2, "...", "not ended"),
        ("P,0,Q0\nQ,1", 1, "Q0", "no comma"),
        ("P,0,Q-1", 1, "Q-1", "no comma"),
        ("Front door, 5, Bus stop, 1O, Work", 1, "1O", "not a number"),
        ("Leaving office, 5, Exit highway, 1O, Home", 1, "1O", "not a number"),
        ("A, 1O, B, 1", 1, "1O", "not a number"),
        ("A, O, B, 1", 1, "O", "not a number"),
        ("Home, five\nWork, 1", 1, "five", "not a number"),
        ("A, left, 0, B, right, l", 1, "l", "not a number"),
        ("A, left, 0, B, 1\nB, left, 1", 1, "1", "action"),
        ("A, left, 0, B, right", 1, "right", "no reward"),
        ("A, 0, B, 1\nA, left, 0", 2, "left", "not a number"),
        ("Room 1, 0, Room 2, 1\nRoom 2", 2, "Room 2", "no reward"),
        ("Room 2,1", 1, "Room 2,1", "ambiguous"),
        ("A 0, B, 1", 1, "B", "not a number"),
        ("P, 0; Q, 1", 1, "Q", "two steps or two episodes"),
        ("B, 1     B, 0", 1, "B", "two steps or two episodes"),
        ("A, 0, B, 0 C, 1", 1, "C", "two steps or two episodes"),
        ("(P,0,Q)\n(Q,2,End)\n(Q,0,End)", 1, "P", "single steps or whole episodes"),
        ("state,reward\nA,0\nB,1", 3, "B", "next step or a new episode"),
        ("1, left, 0\n2, right, 1", 1, "1", "a state, or a label"),
        ("Episode 1\n0, 1, 5\n1, 1, 7", 2, "5", "which numbers are states"),
        ("Episode 1\nA, e, B, 0\nC, e, x, 1\nEpisode 2\nB, e, C, 0\nC, e, x, 1", 3, "C", "line 2 led to 'B'"),
        ("s,a,r,s'\nA,e,0,B\nB,w,1,A", 3, "A", "not ended"),
        ("episode,state,reward,truncated\n1,A,0,False\n1,B,0,True", 3, "B", "not ended"),
        ("episode,state,reward\n1,A,0,5", 2, "5", "one item too many"),
        ("episode,state,reward\n1,A,\n1,B,1", 2, "A", "reward after 'A' is missing"),
        ("episode,t,state,reward\n1,1,A,0\n1,1,B,1", 3, "1", "also on line 2"),
        ("state,reward,done\nA,0,maybe", 2, "maybe", "true or false"),
        ("Episode 1     Episode 2\nA, e, x, 0     B, e, x, 1", 1, "Episode 1   Episode 2", "side by side"),
        ("states = [0, 1, 2]\nrewards = [0, 0, 1]", 2, "rewards = [0, 0, 1]", "listed apart"),
        ("(A, 0, B, 1", 1, "(A, 0, B, 1", "brackets"),
        ("A, 0, V=B, 1", 1, "V=B", "name"),
        ("1,A,0\n1,B,1\n2,B,0", 1, "1", "the number of an episode"),
        ("1,1,A,0\n1,2,B,1\n2,1,B,0", 1, "1", "the number of an episode"),
        ("Caf\ufffd, 1", 1, "Caf\ufffd", "UTF-8"),
        ("Name,S0,R1,S1,R2\nAda,", 2, "Ada,", "empty"),
        ("episode,state,reward\n1,A,0\n()", 3, "()", "empty"),
        ("A\t(1)", 1, "(1)", "negative"),
        ("B, 1 twice", 1, "twice", "repeat count"),
        ("Episode 1: Home five Work six\nWork 1", 1, "five", "not a number"),
        ("B, 1, x6", 1, "x6", "repeat count"),
        ("B, 1 (x0)", 1, "", "1 or more"),
        ("B, 1 (x999999999)", 1, "", "limit is 50,000"),
        ("['A', 0, 'B', len('abc')]", 1, "len('abc')", "not a number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_line_the_item_and_the_cause(text, line, item, cause):
    with pytest.raises(rl.ReadingError, match=cause) as refusal:
        rl.parse_episodes(text)
    assert refusal.value.line == line
    assert refusal.value.item == item
    assert refusal.value.example in str(refusal.value)
    assert refusal.value.example


def test_example_6_4_in_two_columns_gives_the_books_values():
    log = rl.parse_episodes(READINGS[EXAMPLE_6_4][1])
    assert rl.learn(rl.BatchTD(), log.episodes, 2).tolist() == pytest.approx([0.75, 0.75])


def test_the_reading_shows_everything_that_was_decided():
    log = rl.parse_episodes("My homework\nTrial 1: A, up, 0, B, down, 1, Goal  # lucky\nB, up, 2 (x2)")
    assert (log.summary, log.layout) == ("3 episodes, 4 steps", "state, action, reward")
    assert (log.state_names, log.action_names, log.terminal_names) == (["A", "B"], ["up", "down"], ["Goal"])
    assert log.episodes[0] == rl.Episode([0, 1], [0, 1], actions=[0, 1])
    assert log.skipped == [(1, "My homework", "a title"), (2, "# lucky", "a comment"), (2, "Trial 1:", "a label")]
    assert log.table().to_numpy().tolist() == [
        [1, 1, "A", "up", 0, "B"],
        [1, 2, "B", "down", 1, "Goal"],
        [2, 1, "B", "up", 2, "(end)"],
        [3, 1, "B", "up", 2, "(end)"],
    ]


@pytest.mark.parametrize("actions", [[0], [0, -1], [0, 0.5], "ab", 3])
def test_an_episode_has_a_whole_action_for_each_step(actions):
    with pytest.raises(ValueError, match="actions"):
        rl.Episode([0, 1], [0, 1], actions=actions)
