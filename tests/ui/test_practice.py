import pytest

from rlcore.exercises import make_problem
from rlcore.ui.views.practice.catalogue import TITLES
from tests.ui.visits import click, prose, visit


@pytest.mark.parametrize(("level", "title"), [(level, title) for level, titles in TITLES.items() for title in titles])
def test_every_problem_opens_and_offers_another(level, title):
    app = visit("practice", level=level, problem=title)
    before = prose(app), [radio.options for radio in app.radio]
    click(app, "Another like this")
    assert (prose(app), [radio.options for radio in app.radio]) != before


def answered(reply):
    app = visit("practice", problem="A return")
    app.text_input[0].input(reply)
    return click(app, "Check")


def test_checking_with_no_answer_asks_for_one():
    assert click(visit("practice"), "Check").warning[0].value.endswith("an answer first.")


def test_a_wrong_answer_is_quoted_and_stays_open():
    app = answered("12345")
    assert "Not “12345”" in app.warning[0].value
    assert not app.text_input[0].disabled


def test_a_right_answer_is_locked_and_its_progress_outlives_a_reload():
    app = answered(str(make_problem("plain_return").answer))
    assert app.success[0].value == "Right."
    assert app.text_input[0].disabled
    assert visit("practice", dict(app.query_params)).get("progress")[0].proto.text == "1 Recognise: 1 of 3"
