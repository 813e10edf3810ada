import numpy as np
import pytest

import rlcore as rl
from rlcore.charts.cancelling import arrows_table
from rlcore.charts.mix import whole_percents
from rlcore.charts.traces import OVERSHOOTS, RUNS_AWAY, estimate_table, traces_table
from tests.ui.visits import answer_of, verdict_of

PAGE = "traces"
# C, D, C, D, E and then the end, which pays 1. All the values are 0.
SCENE = rl.Scene([], rl.Episode([2, 3, 2, 3, 4], [0, 0, 0, 0, 1]), list("ABCDE"), gamma=1.0, initial=0.0)


def test_the_drawn_returns_balance_at_the_lambda_return():
    assert verdict_of(PAGE) == pytest.approx((0.2, 0.8**6))
    returns, path = (table.result for table in answer_of(PAGE, gamma=0.9, noise=0.3, step=2).pictures[0].tables)
    assert returns["weight"] @ returns["n_step_return"] == pytest.approx(returns["lambda_return"][0])
    assert returns["place"].tolist() == path["place"][1:].tolist()


def test_from_the_last_step_one_return_has_all_the_weight():
    assert verdict_of(PAGE, step=6) == (1, 1)


def test_the_weights_that_are_written_add_up_to_100_but_for_the_tiny_ones():
    for lam in np.linspace(0, 1, 21):
        for steps in range(1, 40):
            weights = np.append((1 - lam) * lam ** np.arange(steps - 1), lam ** (steps - 1))
            percents = whole_percents(weights)
            assert percents.sum() == pytest.approx(100 * (1 - weights[weights < 0.005].sum()), abs=0.5001)
            assert not percents[weights < 0.005].any()
            assert np.abs(percents - 100 * weights).max() < 1


def test_the_last_traces_are_each_states_share_of_the_last_error():
    replay = rl.replay(SCENE, [rl.TDLambda(0.8, trace=kind) for kind in ("accumulating", "replacing")])
    added, replaced = (traces_table(replay, side, "").query("is_last")["trace"].tolist() for side in (0, 1))
    assert added == pytest.approx([0.8**4 + 0.8**2, 0.8**3 + 0.8, 1])
    assert replaced == pytest.approx([0.8**2, 0.8, 1])


@pytest.mark.parametrize("lam", [0.0, 0.8, 1.0])
def test_the_errors_laid_head_to_tail_end_where_the_forward_view_does(lam):
    scene = rl.sampled_scene(rl.RandomWalk(7, gamma=0.9, reward_noise=0.2), steps=15)
    arrows = arrows_table(rl.lambda_mix(scene, 2, lam), "", "")
    backward, forward = arrows.iloc[:-1], arrows.iloc[-1]
    np.testing.assert_allclose(backward["start"], [forward["start"], *backward["end"][:-1]])
    assert backward["end"].iloc[-1] == pytest.approx(forward["end"])
    if lam == 1:
        assert forward["end"] == pytest.approx(sum(0.9**k * r for k, r in enumerate(scene.episode.rewards[2:])))


def test_td_one_takes_both_visits_steps_at_once_and_monte_carlo_one_after_the_other():
    ends = estimate_table(SCENE, 0.5, 2).query("is_last").set_index("method")["value"]
    assert ends.to_dict() == {"TD(1)": 1.0, "Monte Carlo": 0.75}
    assert [estimate_table(SCENE, alpha, 2)["title"][0] == OVERSHOOTS for alpha in (0.5, 0.6)] == [False, True]


def test_a_runaway_estimate_does_not_flatten_monte_carlos():
    answer = answer_of(PAGE, tab="views", look="whole", steps=60, alpha=1.0)
    assert answer.verdict.ending == RUNS_AWAY
    assert answer.pictures[-1].tables[0].result["value"].abs().max() <= 4
