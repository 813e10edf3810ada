import numpy as np
import pytest

import rlcore as rl
from rlcore.ui.text import BadInputError
from rlcore.ui.views.your_chain.race import read_guesses
from tests.ui.visits import answer_of, prose, said, visit


def test_the_student_chain_opens_on_its_bellman_equation():
    assert "Class 1 is worth 0.5 × (−2 + 1.46) + 0.5 × (−2 + (−22.54)) ≈ −12.54" in said("your_chain")


def test_the_drive_home_shows_the_books_changes_after_one_drive():
    answer = answer_of("your_chain", "The drive home")
    shown = answer.pictures[0].tables[0].result.query(f"frame == {answer.scrubber.start}").groupby("method")["mean"]
    assert shown.get_group("Monte Carlo").tolist() == pytest.approx([43, 38, 23, 13, 3])
    assert shown.get_group("TD(0)").tolist() == pytest.approx([40, 30, 20, 13, 3])


def test_the_cliffs_edge_is_that_policy_on_the_cliff():
    up, right, down = np.eye(4)[:3]
    policy = np.tile(down, (48, 1))
    policy[36], policy[24], policy[25:35] = up, right, 0.9 * right + 0.1 * down
    values = answer_of("your_chain", "Along the cliff's edge").numbers[0].result["true_value"]
    assert values.tolist() == pytest.approx(rl.Grid.cliff().under(policy).true_values()[[36, *range(24, 36)]])
    assert values.is_monotonic_increasing


@pytest.mark.parametrize("tab", ["The chain", "The race"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A, B, 0.5, 0\nB, End, 1, 1", "A"),
        ("A, Loop, 1, 0\nLoop, Loop, 1, 1", "never"),
        ("\n".join(f"s{k}, s{k + 1}, 1, 0" for k in range(101)), "100"),
    ],
    ids=["short of 1", "no way to end", "too many states"],
)
def test_a_bad_chain_is_refused_by_name_and_its_text_stays(tab, text, cause):
    app = visit("your_chain", tab=tab, text=text)
    assert cause in app.error[0].value
    assert app.text_area[0].value == text


def test_a_chain_that_never_ends_is_raced_in_stretches():
    assert "only the 0% of them" in said("your_chain", tab="The race", text="A, B, 1, 0\nB, A, 1, 1", gamma=0.9)


def test_a_large_chain_is_listed_and_raced():
    text = "\n".join(f"s{k}, s{k + 1}, 1, 1" for k in range(100))
    assert len(visit("your_chain", text=text).dataframe[0].value) == 100
    assert "about 100 steps" in prose(visit("your_chain", text=text, tab="The race"))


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
    assert read_guesses(text, 3) == guesses


@pytest.mark.parametrize(
    ("text", "states", "cause"),
    [("1, 2", 3, "2 numbers"), ("1O", 3, "1O"), ("1,5", 2, "one number or two"), ("inf", 1, "finite")],
)
def test_a_bad_first_guess_names_its_cause(text, states, cause):
    with pytest.raises(BadInputError, match=cause):
        read_guesses(text, states)
