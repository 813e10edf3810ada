from itertools import chain

import numpy as np
import pandas as pd
import pytest

import rlcore as rl
from rlcore.ui.text import BadInputError
from rlcore.ui.views.races import TD
from rlcore.ui.views.your_chain.chains import CLIFF_EDGE, STUDENT
from rlcore.ui.views.your_chain.race import read_guesses
from tests.ui.visits import answer_of, charts, prose, said, verdict_of, visit

MATRIX = ",Desk,Cafe,Home,Reward\nDesk,0,0.6,0.4,-1\nCafe,0,0,1,2\nHome,0,0,1,0"


def test_the_student_chain_has_its_lectures_values():
    values = verdict_of("your_chain").values
    assert list(values.values()) == pytest.approx([-12.54, 1.46, 4.32, 10, 0.8, -22.54], abs=0.005)
    assert "0.5 × (−2 + 1.46) + 0.5 × (−2 + (−22.54)) ≈ −12.54" in said("your_chain")


@pytest.mark.parametrize("gamma", [0.9, 1.0])
@pytest.mark.parametrize("tab", ["chain", "race"])
def test_a_state_that_loops_for_nothing_gives_the_same_page(tab, gamma):
    settings = {"tab": tab, "gamma": gamma, "guesses": "1, 2, 3, 4, 5, 6"}
    plain, looped = (visit("your_chain", text=STUDENT + row, **settings) for row in ("", "\nSleep, Sleep, 1, 0"))
    assert "Terminal: Sleep" in prose(looped)
    assert prose(plain) == prose(looped)
    for one, other in zip(chain(*charts(plain)), chain(*charts(looped)), strict=True):
        pd.testing.assert_frame_equal(one, other)


def test_a_state_that_no_episode_reaches_is_left_out_of_the_race():
    plain, added = (answer_of("your_chain", tab="race", text=STUDENT + row) for row in ("", "\nAttic, Sleep, 1, 99"))
    assert "leaves out 1 state" in added.finding
    assert added.verdict == plain.verdict
    for one, other in zip(plain.pictures, added.pictures, strict=True):
        pd.testing.assert_frame_equal(one.tables[0].result, other.tables[0].result)
    assert verdict_of("your_chain", text=STUDENT + "\nAttic, Sleep, 1, 99").unreached == ["Attic"]


def test_a_pasted_matrix_is_drawn_and_raced():
    answer = answer_of("your_chain", text=MATRIX)
    assert answer.verdict.values == pytest.approx({"Desk": -1 + 0.6 * 2, "Cafe": 2})
    assert answer.pictures[0].tables[0].result.query("is_end")["name"].tolist() == ["Home"]
    assert not visit("your_chain", text=MATRIX, tab="race").error


def test_a_chance_is_written_as_1_only_if_it_is():
    arrows = answer_of("your_chain", text="A, B, 1, 0\nB, B, 0.99999, 0\nB, End, 0.00001, 1").pictures[0].tables[1]
    assert arrows.result["label"].tolist()[1:] == ["0.99999, 0", "0.00001, +1"]


def test_too_many_arrows_give_way_to_a_table():
    arrows = answer_of("your_chain", text=CLIFF_EDGE).pictures[0].tables[1].result
    assert arrows["label_x"].isna().all()
    assert len(visit("your_chain", text=CLIFF_EDGE).dataframe[0].value) == len(arrows)


def test_the_drive_home_shows_the_books_changes_after_one_drive():
    answer = answer_of("your_chain", "What if nothing is left to chance?")
    assert answer.scrubber.stops[answer.scrubber.start] == "1"
    monte_carlo, td = (each.tables[0].result.groupby("line")["frame_1"].mean() for each in answer.pictures[:2])
    assert monte_carlo.tolist() == pytest.approx([43, 38, 23, 13, 3])
    assert td.tolist() == pytest.approx([40, 30, 20, 13, 3])


def test_the_cliffs_edge_is_that_policy_on_the_cliff():
    up, right, down = np.eye(4)[:3]
    policy = np.tile(down, (48, 1))
    policy[36], policy[24], policy[25:35] = up, right, 0.9 * right + 0.1 * down
    values = answer_of("your_chain", text=CLIFF_EDGE).numbers[0].result["true_value"]
    assert values.tolist() == pytest.approx(rl.Grid.cliff().under(policy).true_values()[[36, *range(24, 36)]])
    assert values.is_monotonic_increasing


@pytest.mark.parametrize("tab", ["chain", "race"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A, B, 0.5, 0\nB, End, 1, 1", "A"),
        ("A, Loop, 1, 0\nLoop, Loop, 1, 1", "never"),
        ("\n".join(f"s{k}, s{k + 1}, 1, 0" for k in range(101)), "100"),
        ("Sleep, Sleep, 1, 0\nA, Sleep, 1, 1", "Sleep is terminal"),
    ],
    ids=["short of 1", "no way to end", "too many states", "starts at an end"],
)
def test_a_bad_chain_is_refused_by_name_and_its_text_stays(tab, text, cause):
    app = visit("your_chain", tab=tab, text=text)
    assert cause in app.error[-1].value
    assert app.text_area[0].value == text


def test_a_chain_that_never_ends_is_raced_in_stretches():
    answer = answer_of("your_chain", tab="race", text="A, B, 1, 0\nB, A, 1, 1", gamma=0.9)
    assert answer.verdict.leaders == [TD]
    assert "none of them ends" in answer.sentence


def test_tds_own_guesses_are_blamed_only_where_it_has_any():
    for settings, is_blamed in (({}, True), ({"gamma": 0}, False), ({"text": "A, End, 1, 5"}, False)):
        answer = answer_of("your_chain", tab="race", **settings)
        assert answer.verdict.held_back == TD
        assert ("own guesses" in answer.sentence) == is_blamed


def test_a_large_chain_is_listed_and_raced():
    text = "\n".join(f"s{k}, s{k + 1}, 1, 1" for k in range(100))
    assert len(visit("your_chain", text=text).dataframe[0].value) == 100
    assert "8 of the 100 states" in prose(visit("your_chain", text=text, tab="race"))


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("", [0, 0, 0]),
        ("0,5", [0.5] * 3),
        ("1,2,3", [1, 2, 3]),
        ("[1, −2, 1/2]", [1, -2, 0.5]),
        ("0,5; 1; 2", [0.5, 1, 2]),
    ],
)
def test_first_guesses_are_read_as_people_type_them(text, guesses):
    assert read_guesses(text, [False] * 3) == guesses


@pytest.mark.parametrize(
    ("text", "states", "cause"),
    [("1, 2", 3, "2 numbers"), ("1O", 3, "1O"), ("1,5", 2, "one number or two"), ("inf", 1, "finite")],
)
def test_a_bad_first_guess_names_its_cause(text, states, cause):
    with pytest.raises(BadInputError, match=cause):
        read_guesses(text, [False] * states)
