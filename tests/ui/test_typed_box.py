import pytest

from rlcore.ui.views.typed_box import text_of
from tests.ui.visits import click, prose, ran, unmarked, visit

PAGE, TAB = "one_episode", "Your replay"


def test_the_reading_stands_under_the_box():
    app = visit(PAGE, tab=TAB, text="# my walk\n*A*, 0, B, 1, Home\nB, 2")
    reading = next(text.value for text in app.markdown if text.value.startswith("**Read:**"))
    assert r"\*A\*" in reading
    assert unmarked(reading).split("  \n") == [
        "Read: 2 episodes, 3 steps",
        "States: *A* · B",
        "Terminal: Home",
        "Skipped: “# my walk” (a comment, line 1)",
    ]
    app.session_state["as_read"] = True
    assert ran(app).dataframe[0].value["next state"].tolist() == ["B", "Home", "(end)"]


def test_a_refusal_names_the_line_and_the_item_and_shows_a_right_line():
    app = visit(PAGE, tab=TAB, text="A, 1\nLeaving office, 5, Exit highway, 1O, Home")
    assert "line 2" in prose(app)
    assert "1O" in prose(app)
    assert app.code
    assert click(app, "Reset").text_area[0].value.endswith("1O, Home")


def test_a_typo_keeps_the_episode():
    app = visit(PAGE, tab=TAB, text="A,1\nB,2\nC,3", number=3, alpha=0.7)
    for text in ("A,1\nB,2x", "A,1\nB,5\nC,3"):
        app.text_area[0].set_value(text)
        ran(ran(app))
        assert {slider.label: slider.value for slider in app.slider}["Episode"] == 3
        assert {"episode_number", "episode_alpha"} <= set(app.query_params)
    assert not app.error


def test_a_file_is_read_as_utf_8_up_to_the_limit():
    assert text_of("家, 1".encode("utf-8-sig"), 4) == "家, 1"
    with pytest.raises(ValueError, match="5 characters"):
        text_of(b"A, 10", 4)
    with pytest.raises(ValueError, match="not UTF-8"):
        text_of("A, 1".encode("utf-16"), 100)
