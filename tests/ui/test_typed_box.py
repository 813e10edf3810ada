import pytest

from rlcore.ui.views.typed_box import text_of
from tests.ui.visits import prose, ran, unmarked, visit


def opened(text):
    return visit("one_episode", {"episode_tab": "batch", "episode_text": text})


def test_the_reading_stands_under_the_box():
    app = opened("My walk\n*A*, 0, B, 1, Home  # lucky\nB, 2")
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


def test_a_refusal_names_the_line_and_shows_a_right_one_and_the_text_stays():
    app = opened("Lab 2\nHome, 1")
    assert "line 1: 'Lab 2' is ambiguous" in unmarked(prose(app))
    assert "A, 0, B, 1, End" in [code.value for code in app.code]
    assert app.text_area[0].value == "Lab 2\nHome, 1"


def test_a_typo_keeps_the_episode():
    link = {"episode_look": "typed", "episode_text": "A,1\nB,2\nC,3", "episode_number": "3"}
    app = visit("one_episode", link)
    for text in ("A,1\nB,2x", "A,1\nB,5\nC,3"):
        app.text_area[0].set_value(text)
        ran(ran(app))
        assert {slider.label: slider.value for slider in app.slider}["Episode"] == 3
        assert "episode_number" in app.query_params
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
