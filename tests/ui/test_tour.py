from urllib.parse import parse_qs

import pytest

import rlcore as rl
from rlcore.ui.site import page_named
from rlcore.ui.views.practice.catalogue import BY_KIND
from rlcore.ui.views.start.index import FIRST_QUESTIONS, entries
from tests.ui.visits import answer_of, click, unmarked, visit

STOPS = [tab.name for tab in page_named("start").tabs]


@pytest.mark.parametrize("stop", STOPS[:-1])
def test_a_stop_is_a_short_story_and_one_slider(stop):
    answer = answer_of("start", tab=stop)
    assert len(unmarked(answer.sentence).split()) <= 60
    assert len(answer.scrubber.stops) > 1
    assert not answer.onward.address.startswith("start")


def test_next_and_back_walk_through_the_stops_by_number():
    app = click(visit("start"), "Next")
    assert app.query_params["start_stop"] in ("2", ["2"])
    assert not click(app, "Back").query_params


@pytest.mark.parametrize("walks", [1, 3, 9])
def test_the_first_stop_shows_what_the_batch_methods_learn_from_its_walks(walks):
    log, answer = rl.parse_episodes("A, 0, X, 0\n" + "B, 0, X, 1\n" * walks), answer_of("start", wins=walks)
    shown = answer.numbers[0].result.iloc[answer.scrubber.start]
    for name, method in (("monte_carlo", rl.BatchMonteCarlo()), ("td", rl.BatchTD())):
        learned = rl.learn(method, log.episodes, 3)
        assert [shown[f"{name}_{state}"] for state in log.state_names] == pytest.approx(learned)


def test_a_middle_n_wins_with_each_at_its_own_step_size():
    answer = answer_of("start", tab="4")
    best = answer.numbers[0].result
    assert best["label"][answer.verdict] == "4"
    assert best["error"].iloc[[0, 2, -1]].tolist() == pytest.approx([0.347, 0.267, 0.49], abs=0.02)


def test_the_index_starts_with_a_dozen_of_its_questions():
    assert set(FIRST_QUESTIONS) <= {entry.question for entry in entries()}


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.address[:60])
def test_each_question_of_the_index_opens_its_own_answer(entry):
    name, _, query = entry.address.partition("?")
    page = page_named(name)
    s, dropped = page.kind.from_link(page.defaults.tabs, parse_qs(query))
    tab = page.open_tab(s)
    assert not dropped
    assert entry.question.endswith(tab.question_for(s) if entry.is_main else tab.standing_preset(s).question)


@pytest.mark.parametrize("address", sorted({entry.address for entry in BY_KIND.values()}))
def test_a_written_address_carries_settings_that_its_page_takes(address):
    name, _, query = address.partition("?")
    page = page_named(name)
    assert all(key.startswith(page.kind.key("")) for key in parse_qs(query))
    assert not page.kind.from_link(page.defaults.tabs, parse_qs(query))[1]
