import random
import re

import pytest

import rlcore as rl

CLEAN = [rl.Episode([0, 1], [0.5, -1]), rl.Episode([1], [1])]


@pytest.mark.parametrize(
    "text",
    [
        "A,0.5,B,-1\nB,1",
        "```csv\nA,0.5,B,-1\nB,1\n```",
        "A, 0.5, B, -1\r\nB, 1\r\n",
        "\ufeff\n\n  A 0.5  B -1 \n \nB 1\n\n",
        "A\t0.5\tB\t-1\t\t\nB\t1\t\t\t\t\n\t\t\t",
        "A\t0,5\tB\t-1\nB\t1",
        "A,0.5,B,-1,,\nB,1,,,,\n,,,,",
        "A → 0.5 → B → −1\nB→1",
        "A->0.5->B->-1\nB --> 1",
        "A, 0.5 -> B, -1 -> End\nB, 1 -> end",
        "A;0,5;B;-1\nB;1,0;;",
        "A,0.5; B,-1; End\nB,1;",
        "A 0,5 B -1\nB 1",
        "A 0.5, B -1\nB 1",
        "A 0.5 B,-1\nB 1",
        "A 0.5 B -1,0\nB 1",
        "A,.5,B,–1\nb,+1",
        "A, 1/2, B, -2 / 2\nb, 1e0",
        "A,½,B,-1,T\nB,1.,Goal",
        '"A","0,5","B","-1"\n"B","1"',
        "A，0.5，B，－1\nB，１",
        "A,\xa00.5,\tB,\u2009-1\rB,1",
        "Episode 1: A, 0.5, B, -1\nEpisode 2: B, 1",
        "1. A, 0.5, B, -1\n2) B, 1",
        "- A, 0.5, B, -1\n• B, 1",
    ],
)
def test_what_people_type_reads_the_same(text):
    assert rl.parse_episodes(text) == rl.EpisodeLog(CLEAN, ["A", "B"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Дом,0.5,家,-1\n家,1", ["Дом", "家"]),
        ("State 1, 0.5, State 2, -1\nstate  2, 1", ["State 1", "State 2"]),
        ("7,0.5,3,-1\n3,1,T", ["7", "3"]),
        ("S1;0,5;S2;-1\nS2,1", ["S1", "S2"]),
        ("Straße,0.5,Café,-1\nCAFE\u0301,1", ["Straße", "Café"]),
        ("=SUM(A1),0.5,**$x$**,-1\n**$X$**,1", ["=SUM(A1)", "**$x$**"]),
    ],
)
def test_names_keep_their_first_spelling(text, names):
    assert rl.parse_episodes(text) == rl.EpisodeLog(CLEAN, names)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\t\n", "empty"),
        ("A,1\n\nA,,B,1", "line 3: item 2 is empty"),
        ("A,1\nB", "line 2: 'B' has no reward"),
        ("A,B,1", "line 1: the reward after 'A' is 'B', which is not a number"),
        ("A,1\nA,nan", "line 2: the reward 'nan' is not finite"),
        ("A,-inf", "not finite"),
        ("A,1/0", "not finite"),
        ("A,1e999", "not finite"),
        ("A,2**3", "not a number"),
        ("A,1½", "not a number"),
        ("A,0,5,B,1", "line 1: .*ambiguous"),
        ("A,0,5", "ambiguous"),
        ("A;0, 5", "ambiguous"),
        ("A\t1,000", "ambiguous"),
        ("A,0,B 1", "ambiguous"),
        ("A -1-> B -2-> T", "ambiguous"),
        ("A,0,B\nb,1", "line 1: 'B' .*terminal.* line 2"),
        ("A,0," * 25_001, "limit is 100,000"),
        ("\n".join(f"S{k},0" for k in range(101)), "line 101: .*100 states"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_names_the_line_and_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        rl.parse_episodes(text)


def test_any_text_is_read_or_refused():
    rng, read = random.Random(0), 0
    pieces = [
        "A,1,",
        "b 2 ",
        "A",
        "0",
        "1",
        "-",
        "−",
        ".",
        ",",
        ";",
        "\t",
        " ",
        "\n",
        "->",
        "/",
        '"',
        "e",
        "∞",
        "\x00",
        "é",
    ]
    for _ in range(5000):
        text, refusal = "".join(rng.choices(pieces, [8, 8] + [1] * 18, k=rng.randint(0, 8))), None
        try:
            log = rl.parse_episodes(text)
        except ValueError as error:
            refusal = str(error)
        if refusal:
            assert re.match(r"On line \d+: |The text is empty", refusal)
        else:
            read += 1
            assert {s for episode in log.episodes for s in episode.states} == set(range(len(log.state_names)))
    assert read > 500


@pytest.mark.parametrize("number", ["Page 3", "slide 12", "Page 1 of 2", "Page 3/7"])
def test_a_page_number_is_no_episode(number):
    log = rl.parse_episodes(f"{number}\nA, 0.5, B, -1\n{number}\nB, 1\n{number}")
    assert (log.episodes, [each.line for each in log.skipped]) == (CLEAN, [1, 3, 5])


@pytest.mark.parametrize("aside", ["gamma 0.9", "γ\t0,9", "Discount factor, 1", "alpha .1", "Problem 2"])
def test_a_setting_or_a_title_among_the_episodes_is_not_taken_for_one(aside):
    with pytest.raises(ValueError, match=r"(?i)line 2.*a setting or a title"):
        rl.parse_episodes(f"A, 0.5, B, -1\n{aside}\nB, 1")
    assert rl.parse_episodes(f"A, 0.5, B, -1\n# {aside}\nB, 1").episodes == CLEAN


@pytest.mark.parametrize(
    "text", ["Home, 0, Page, 1\nPage 3", "Alpha, 0, Beta, 1\nGamma, 0.5", "Pub 1\nLab 2", "A, 1\ngamma, 0.9, End"]
)
def test_a_state_may_have_such_a_name(text):
    assert len(rl.parse_episodes(text).episodes) == 2
