import pytest

from rlcore.ui.views.typed_box import text_of
from tests.ui.visits import click, prose, ran, unmarked, visit

PAGE, TAB = "one_episode", "Your replay"


def test_the_reading_stands_under_the_box():
    app = visit(PAGE, tab=TAB, text="My walk\n*A*, 0, B, 1, Home  # lucky\nB, 2")
    reading = next(text.value for text in app.markdown if text.value.startswith("**Read:**"))
    assert r"\*A\*" in reading
    assert unmarked(reading).split("  \n") == [
        "Read: 2 episodes, 3 steps",
        "States: *A* · B",
        "Terminal: Home",
        "Skipped: “My walk”",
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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café, −1, Straße, 2 (×6)", "utf-8"),
        ("A, −1 (×2)", "utf-8"),
        ("家, 1", "utf-8-sig"),
        ("Café;–1;Straße;½", "cp1252"),
        ("Café\t−1\t家\t2\r\n", "utf-16"),
    ],
)
def test_a_file_opens_as_excel_saves_it(text, encoding):
    assert text_of(text.encode(encoding), len(text)) == text


@pytest.mark.parametrize(("content", "cause"), [(b"A, 10", "5 characters"), (b"PK\3\4\0", "no text"), (b"", "no text")])
def test_a_file_that_cannot_fill_the_box_is_refused(content, cause):
    with pytest.raises(ValueError, match=cause):
        text_of(content, 4)
