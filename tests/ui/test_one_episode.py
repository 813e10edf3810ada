import numpy as np
import pytest

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.tables import replay as tables
from rlcore.ui.text import BadInputError
from rlcore.ui.views.start import one_episode as tour_stop
from rlcore.ui.walk_settings import METHODS
from tests.ui.visits import answer_of, said, settings_of, unmarked

PAGE = "one_episode"
WILD = {"right_method": "Accumulating TD(λ)", "lam": 1.0, "alpha": 1.0, "steps": 100}


def captions(**settings):
    return [caption.texts for caption in answer_of(PAGE, **settings).scrubber.captions]


@pytest.mark.parametrize(
    ("preset", "lesson"),
    [
        (None, "reaches 4 states under Monte Carlo, and 1 under TD(0)"),
        (None, "The other bars of TD(0) move only towards the guesses ahead of them"),
        ("How fast does a reward travel back?", "reaches 3 states under Monte Carlo, and 1 under TD(0)"),
        ("Who learns during a long episode?", "updates, at the end"),
        ("First or every visit?", "first-visit gets 5 and every-visit gets 4"),
        ("Book: Example 6.4", "Batch Monte Carlo says A is worth 0: the mean"),
        ("Book: Example 6.4", "Batch TD(0) says 0.75"),
    ],
)
def test_the_page_teaches_its_lesson(preset, lesson):
    assert lesson in said(PAGE, preset)


def test_from_fresh_values_td_moves_only_the_last_state():
    assert captions(preset="What does TD learn from episode 1?")[1][-1].endswith("In all: E\xa0+0.15.")


def test_td_passes_a_late_reward_back_one_state_an_episode():
    preset = "How fast does a reward travel back?"
    assert ["A\xa0+" in captions(preset=preset, number=n)[1][-1] for n in (1, 2, 3)] == [False, False, True]


def test_a_trace_takes_the_last_reward_further_than_n_steps_do():
    n_step, traced = answer_of(PAGE, "How do traces spread an error?").numbers[0].result["reached"]
    assert n_step <= 3 < traced


def test_the_replay_writes_an_update_with_its_numbers():
    monte_carlo, td = captions(tab="Your replay", alpha=0.1, text="E,1\nD,0,E,1", number=2, typed_initial=0.5)
    assert td[1] == "Target: reward 0 + 0.55 from V(E) = 0.55\nV(D) ← 0.5 + 0.1 × (0.55 − 0.5) = 0.505"
    assert monte_carlo[1].startswith("No update yet")
    assert monte_carlo[2] == "Target: the whole return, 1\nV(D) ← 0.5 + 0.1 × (1 − 0.5) = 0.55"


def test_true_onlines_extra_term_is_named():
    assert any("true online's correction" in text for text in captions(right_method="True online TD(λ)")[1])


def test_a_small_reward_is_not_written_as_zero():
    answer = answer_of(PAGE, tab="Your replay", text="A, 0.0004")
    assert "reward 0.0004" in answer.scrubber.stops[1]
    assert answer.scrubber.captions[0].texts[1].endswith("V(A) ← 0 + 0.3 × (0.0004 − 0) = 0.00012")
    assert answer.pictures[0].tables[0].result["label"].iloc[-1] == "0.00012"


@pytest.mark.parametrize("method", METHODS)
def test_each_frame_shows_the_values_as_they_then_stood(method):
    answer = answer_of(PAGE, left=method, steps=30, noise=0.3, gamma=0.9)
    values, _, moves, walker = (table.result for table in answer.pictures[0].tables)
    replay = answer.numbers[0].args[0].result
    record, frames = replay.records[0], replay.frames[0]
    assert {len(caption.texts) for caption in answer.scrubber.captions} == {len(answer.scrubber.stops), len(walker)}
    for frame in walker["frame"]:
        shown = values[(values["since"] <= frame) & (frame < values["until"])]["value"]
        done = np.searchsorted(frames, frame, side="right")
        np.testing.assert_allclose(shown, record.values[done - 1] if done else record.initial, atol=0.0051)
    assert moves["target"].between(*walker[["low", "high"]].to_numpy()[moves["frame"]].T).all()


@pytest.mark.parametrize("method", METHODS)
def test_each_row_of_the_table_can_be_redone_by_hand(method):
    rows = answer_of(PAGE, left=method, steps=15).data[0].result
    np.testing.assert_allclose(rows["new"], rows.eval("old + step_size * error * trace + true_online_term"))


def test_the_table_marks_the_visits_that_first_visit_skips():
    rows = answer_of(PAGE, tab="Your replay", text="A,0,B,2,A,3").data[0].result
    assert (rows["note"] != "").tolist() == [False, False, True, False, False, False]


def test_values_that_run_away_keep_their_bars_and_leave_the_other_axis_alone():
    values, _, _, walker = (table.result for table in answer_of(PAGE, **WILD).pictures[1].tables)
    assert "past every return: its values run as far as" in said(PAGE, **WILD)
    assert "−33237" in set(values["label"])
    assert values["value"].min() < -4e11
    assert walker[["low", "high"]].iloc[-1].tolist() == [0, 1]


def test_values_that_overflow_leave_the_tables_drawable():
    text = ",".join(f"{'ABC'[state]},1" for state in np.random.default_rng(0).integers(3, size=1000))
    answer = answer_of(PAGE, tab="Your replay", text=text, right_method="Accumulating TD(λ)", lam=1.0, alpha=1.0)
    assert "until they overflow" in answer.cause
    for table in answer.pictures[1].tables:
        assert not np.isinf(table.result.select_dtypes("number")).any(axis=None)


def test_your_replay_opens_on_an_episode_that_moves_something():
    assert "nothing moves" not in said(PAGE, tab="Your replay")
    assert "nothing moves" in said(PAGE, tab="Your replay", number=1)
    assert settings_of(PAGE, tab="Your returns").number == 1


def test_a_replay_past_its_limit_is_refused():
    with pytest.raises(rl.TooLargeError, match="1,001 steps"):
        answer_of(PAGE, tab="Your replay", text=",".join(["A,0"] * 1001))


@pytest.mark.parametrize("tab", ["Your episodes", "Your returns", "Your replay"])
def test_a_projector_has_no_box_so_the_refusal_takes_the_pictures_place(tab):
    with pytest.raises(BadInputError, match="line 2"):
        answer_of(PAGE, tab=tab, text="A,1\nB,one", projector=True)


def test_long_names_stay_apart():
    names = [f"Waiting at the gate G{k} of the northern terminal" for k in range(6)]
    assert len(set(told_apart(names))) == 6
    answer = answer_of(PAGE, tab="Your replay", text=",".join(f"{name},1" for name in names))
    assert answer.pictures[0].tables[1].result["state"].is_unique


def test_a_state_may_share_its_name_with_the_end():
    log = rl.EpisodeLog([rl.Episode([0], [1])], [tables.END])
    replay = rl.replay(rl.typed_scene(log), [rl.MonteCarlo()])
    assert tables.places_table(replay, 0)["is_end"].tolist() == [False, True]


def test_returns_are_worked_by_hand():
    answer = answer_of(PAGE, "First or every visit?", typed_gamma=0.5)
    first, _, revisit = answer.folds[0].answer().numbers[0].result.to_numpy().tolist()
    assert first[2:4] == ["0 + 0.5 × 2 + 0.25 × 3 = 1.75", "0 + 0.5 × 3.5 = 1.75"]
    assert revisit[-1] == "1.75 + (3 − 1.75) / 2 = 2.375"


def test_agents_learn_from_typed_actions():
    text = "state, action, reward\nB, good, 4\nA, go, 0, B, bad, 0"
    answer = answer_of(PAGE, tab="Your episodes", text=text, alpha=0.5)
    q = answer.folds[1].answer().numbers[0].result.set_index("action")
    assert q.loc["go", ["SARSA", "Q-learning"]].tolist() == [0, 1]
    assert len(answer_of(PAGE, tab="Your episodes").folds) == 1


def test_the_tours_methods_start_alike_and_only_td_moves_on_the_way():
    answer = tour_stop.show()
    left, right = (picture.tables[1].result["before"] for picture in answer.pictures)
    assert left.equals(right)
    first_update = answer.numbers[0].result.groupby("method", sort=False)["after_step"].min()
    assert first_update.tolist() == [3, 1]
    assert answer.numbers[0].result.groupby("method")["state"].value_counts().max() == 1  # so each moves just halfway
    assert len(unmarked(answer.cause).split()) <= 60
