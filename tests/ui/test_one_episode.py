from dataclasses import dataclass
from urllib.parse import parse_qs

import numpy as np
import pytest

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.charts.replay import END, places_table
from rlcore.methods.method import Method
from rlcore.ui.calls import Call
from rlcore.ui.site import page_named
from rlcore.ui.text import BadInputError
from rlcore.ui.views.one_episode.replay import LATE_REWARD, replayed
from rlcore.ui.walk_settings import METHODS
from tests.ui.visits import answer_of, said, settings_of, unmarked, verdict_of

PAGE = "one_episode"
TYPED_VIEWS = [{"look": "typed"}, {"tab": "batch"}, {"tab": "returns"}]
WILD = {"right_method": "Accumulating TD(λ)", "lam": 1.0, "alpha": 1.0}
CUT = "s,a,r,sp,terminated,truncated\nP,l,1,Q,False,False\nQ,l,2,P,False,True\nP,l,4,End,True,False"
ALL_CUT = "s,r,sp,truncated\nP,1,Q,False\nQ,2,R,True"


def captions(**settings):
    return [caption.texts for caption in answer_of(PAGE, **settings).scrubber.captions]


def tables(picture):
    return [table.result for table in picture.tables]


def outcomes(picture):
    return tables(picture)[0]["outcome"].dropna().tolist()


def test_the_last_reward_reaches_every_visited_state_under_monte_carlo_and_one_under_td():
    visited = set(settings_of(PAGE).scene().result.episode.states)
    assert verdict_of(PAGE).reached == [len(visited), 1]
    assert verdict_of(PAGE).on_the_way == [0, 6]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_td_passes_a_late_reward_back_one_state_an_episode(number):
    assert verdict_of(PAGE, look="typed", text=LATE_REWARD, number=number).moved == [3, number]


def test_n_steps_take_the_last_reward_to_n_states_and_a_trace_takes_it_further():
    methods = {"left": "n-step TD", "n": 2, "right_method": "Accumulating TD(λ)"}
    assert verdict_of(PAGE, look="typed", text="A,0,B,0,C,0,D,1", **methods).reached == [2, 4]


def test_the_replay_writes_an_update_with_its_numbers():
    monte_carlo, td = captions(look="typed", alpha=0.1, text="E,1\nD,0,E,1", number=2, typed_initial=0.5)
    assert td[1].endswith("reward 0 + 0.55 from V(E).\nV(D) ← 0.5 + 0.1 × (0.55 − 0.5) = 0.505")
    assert monte_carlo[1].startswith("No update yet")
    assert monte_carlo[2].endswith("V(D) ← 0.5 + 0.1 × (1 − 0.5) = 0.55")
    assert [caption.of for caption in answer_of(PAGE).scrubber.captions] == ["Monte Carlo", "TD(0)"]


def test_a_step_of_td_lambda_writes_out_every_state_that_moves():
    settings = {"look": "typed", "text": "A,0,B,0,C,0,D,1", "right_method": "Accumulating TD(λ)", "lam": 0.5}
    last_step = captions(alpha=0.4, **settings)[1][4].replace("\xa0", " ")
    assert "V(D) ← 0 + 0.4 × trace 1 × (1 − 0) = 0.4" in last_step
    assert "C +0.2 (trace 0.5), B +0.1 (trace 0.25) and A +0.05 (trace 0.12)" in last_step
    values = tables(answer_of(PAGE, alpha=0.4, **settings).pictures[1])[0]
    assert values.query("since == 4")["change"].tolist() == ["+0.05", "+0.1", "+0.2", "+0.4"]


def test_true_onlines_extra_term_is_named():
    assert any("true online's correction" in text for text in captions(right_method="True online TD(λ)")[1])


def test_a_small_reward_is_not_written_as_zero():
    answer = answer_of(PAGE, look="typed", text="A, 0.0004")
    assert "reward 0.0004" in answer.scrubber.stops[1]
    assert answer.scrubber.captions[0].texts[1].endswith("V(A) ← 0 + 0.3 × (0.0004 − 0) = 0.00012")
    assert tables(answer.pictures[0])[0]["change"].iloc[-1] == "+0.00012"


@pytest.mark.parametrize("method", METHODS)
def test_each_frame_shows_the_values_as_they_then_stood(method):
    answer = answer_of(PAGE, left=method, steps=30, noise=0.3, gamma=0.9)
    values, _, targets, walker = tables(answer.pictures[0])
    replay = answer.numbers[0].args[0].result
    record, frames = replay.records[0], replay.frames[0]
    assert {len(caption.texts) for caption in answer.scrubber.captions} == {len(answer.scrubber.stops), len(walker)}
    for frame in walker["frame"]:
        shown = values[(values["since"] <= frame) & (frame < values["until"])]
        done = np.searchsorted(frames, frame, side="right")
        np.testing.assert_allclose(shown["value"], record.values[done - 1] if done else record.initial, atol=0.01)
    np.testing.assert_array_equal(shown["was"], record.initial)
    assert targets["target"].between(*walker[["low", "high"]].to_numpy()[targets["frame"]].T).all()
    rows = answer.data[0].result
    np.testing.assert_allclose(rows["new"], rows.eval("old + step_size * error * trace + true_online_term"))


@dataclass(frozen=True, eq=False)
class Stranger(Method):
    """It borrows a rule, and states only the facts that every method must."""

    step_size: float = 0.5
    name = short_name = "Stranger"
    equation, bootstraps, wait = "", True, 3
    rule = staticmethod(rl.NStepTD.rule)

    def arguments(self, *given):
        return rl.NStepTD(3).arguments(*given)


def test_the_replay_claims_nothing_of_a_method_that_it_does_not_know():
    scene = Call("scene", rl.typed_scene, Call("log", rl.parse_episodes, "A,0,B,0,C,0,D,1").as_argument)
    answer = replayed(scene, [rl.MonteCarlo(alpha=0.5), Stranger()])
    _, places, targets, _ = tables(answer.pictures[1])
    assert answer.verdict.reached == [4, 3]
    assert "Stranger updates each state 3 steps after its visit" in unmarked(answer.sentence)
    assert set(places["title"]) == {"Stranger"}
    assert targets["source"].isna().all()
    assert answer.scrubber.captions[1].texts[0].endswith("3 steps.")
    assert "1 from rewards + 0 from estimates" in answer.scrubber.captions[1].texts[4]


def test_values_that_run_away_keep_their_bars_and_leave_the_other_axis_alone():
    answer = answer_of(PAGE, steps=100, **WILD)
    values, _, _, walker = tables(answer.pictures[1])
    assert answer.verdict.overshoot[0] == 0
    assert min(answer.verdict.overshoot[1], -answer.verdict.overshoot[1], values["value"].min()) < -4e11
    assert walker[["low", "high"]].iloc[-1].tolist() == [0, 1.1]


def test_values_that_overflow_leave_the_tables_drawable():
    text = ",".join(f"{'ABC'[state]},1" for state in np.random.default_rng(0).integers(3, size=1000))
    answer = answer_of(PAGE, look="typed", text=text, **WILD)
    assert not np.isfinite(answer.verdict.overshoot[1])
    assert not any(np.isinf(table.select_dtypes("number")).any(axis=None) for table in tables(answer.pictures[1]))


def test_a_typed_replay_opens_on_an_episode_that_moves_something():
    assert verdict_of(PAGE, look="typed").moved == [1, 1]
    assert verdict_of(PAGE, look="typed", number=1).moved == [0, 0]
    assert settings_of(PAGE, tab="returns").number == 1


def test_a_replay_past_its_limit_is_refused():
    with pytest.raises(rl.TooLargeError, match="1,001 steps"):
        answer_of(PAGE, look="typed", text=",".join(["A,0"] * 1001))


@pytest.mark.parametrize("view", TYPED_VIEWS)
def test_a_projector_has_no_box_so_the_refusal_takes_the_pictures_place(view):
    with pytest.raises(BadInputError, match="line 2"):
        answer_of(PAGE, text="A,1\nB,one", projector=True, **view)


def test_long_names_stay_apart():
    names = [f"Waiting at the gate G{k} of the northern terminal" for k in range(6)]
    assert len(set(told_apart(names))) == 6
    answer = answer_of(PAGE, look="typed", text=",".join(f"{name},1" for name in names))
    assert tables(answer.pictures[0])[1]["state"].is_unique


def test_a_state_may_share_its_name_with_the_end():
    log = rl.EpisodeLog([rl.Episode([0], [1])], [END])
    assert places_table(rl.replay(rl.typed_scene(log), [rl.MonteCarlo()]))["is_end"].tolist() == [False, True]


def test_example_6_4_shows_the_evidence_that_each_method_uses():
    answer = answer_of(PAGE, tab="batch")
    assert (answer.verdict.name, answer.verdict.values) == ("A", pytest.approx((0, 0.75)))
    assert outcomes(answer.pictures[0]) == ["return 0", "not used", "not used"]
    assert tables(answer.pictures[1])[1]["lit"].all()
    agreed = answer_of(PAGE, tab="batch", state="B")
    assert not agreed.verdict.differ
    assert tables(agreed.pictures[1])[1]["lit"].tolist() == [False, True, True]


def test_a_revisit_counts_only_for_every_visit():
    answer = answer_of(PAGE, tab="returns", text="S1, 0, S2, 2, S1, 3", typed_gamma=0.5)
    assert answer.verdict.values == (1.75, 2.375)
    assert list(map(outcomes, answer.pictures)) == [["return 1.75", "not used"], ["return 1.75", "return 3"]]


def test_values_that_differ_are_never_written_alike():
    assert len(set(verdict_of(PAGE, tab="returns", text="A, 0.00002, A, 1").written)) == 2


def test_methods_share_a_row_only_if_they_agree():
    def shown(**settings):
        return answer_of(PAGE, tab="batch", look="table", **settings).rows[0][0].args[0]

    constant_step = 0.7 * (1 - 0.7**6)  # six returns of 1 between two of 0
    assert shown()["V(B)"].tolist() == pytest.approx([0, 0.75, 0.75, 0.75, constant_step])
    assert len(shown(text="A, 0, B, 1")) == 4 + len(METHODS)


def test_agents_learn_from_typed_actions():
    text = "state, action, reward\nB, good, 4\nA, go, 0, B, bad, 0"
    q = answer_of(PAGE, tab="batch", look="table", text=text, alpha=0.5).numbers[1].result.set_index("action")
    assert q.loc["go", ["SARSA", "Q-learning"]].tolist() == [0, 1]
    assert len(answer_of(PAGE, tab="batch", look="table").numbers) == 1


@pytest.mark.parametrize("method", METHODS)
def test_the_replay_of_a_cut_episode_has_no_end(method):
    answer = answer_of(PAGE, look="typed", text=CUT, number=1, right_method=method)
    assert answer.verdict.is_cut
    assert answer.verdict.moved == [0, 2 * METHODS[method].bootstraps]
    _, places, targets, walker = tables(answer.pictures[0])
    assert targets.empty
    assert not places["is_end"].any()
    assert walker["state"].iloc[-1] == "P"
    texts = [*answer.scrubber.stops, *(text for caption in answer.scrubber.captions for text in caption.texts)]
    assert not [text for text in texts if "the end" in text or "the return" in text]


def test_a_cut_episode_gives_td_its_steps_and_monte_carlo_no_return():
    answer = answer_of(PAGE, tab="batch", text=CUT, state="P")
    assert answer.verdict.values == pytest.approx((4, 7))  # V(P) = ½ × 4 + ½ × (1 + 2 + V(P))
    assert tables(answer.pictures[0])[0]["note"].dropna().tolist() == ["cut short", ""]
    assert outcomes(answer.pictures[0]) == ["not used", "return 4"]
    assert verdict_of(PAGE, tab="returns", text=CUT, state="Q").visits == 0
    assert "1 episode was cut" in said(PAGE, tab="returns", text=CUT)


def test_episodes_that_were_all_cut_have_no_end_to_draw():
    states = tables(answer_of(PAGE, tab="batch", text=ALL_CUT, typed_gamma=0.5).pictures[1])[0]
    assert states[["name", "value"]].to_numpy().tolist() == [["P", "worth 2"], ["Q", "2"], ["R", "0"]]
    with pytest.raises(BadInputError):
        answer_of(PAGE, tab="batch", text="s,r,sp,truncated\nP,1,P,True")


@pytest.mark.parametrize("view", [{}, {"look": "typed"}, {"tab": "returns"}])
def test_next_keeps_the_typed_text(view):
    page, query = page_named(PAGE), answer_of(PAGE, text="Home, 1", **view).onward.address.partition("?")[2]
    there, dropped = page.kind.from_link(page.defaults.tabs, parse_qs(query))
    assert (there.text, dropped) == ("Home, 1", {})
    assert page.open_tab(there).box_in_view(there)
