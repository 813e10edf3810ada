"""The same seed gives the numbers that release 0.1.2 gave."""

import pytest

import rlcore as rl

WALKS = [
    rl.RandomWalk(),
    rl.RandomWalk(7, -1, 2, p_right=0.6, reward_noise=0.3, gamma=0.9),
    rl.RandomWalk(gamma=0.9, continuing=True),
]
MEAN_ERRORS = {
    rl.MonteCarlo(): [0.179993991847, 0.377043481155, 0.255046544016],
    rl.MonteCarlo("every", 0.1): [0.189630006286, 0.353320310102, 0.255046544016],
    rl.NStepTD(1): [0.13864214166, 0.415881776725, 0.084659771404],
    rl.NStepTD(4): [0.134259137827, 0.354780489691, 0.124504893739],
    rl.TDLambda(): [0.137568573142, 0.34339492464, 0.122707446871],
    rl.TDLambda(trace="replacing"): [0.141105271574, 0.363130689202, 0.101587530741],
    rl.TDLambda(trace="true-online"): [0.138178653151, 0.347469373299, 0.121101880532],
    rl.LambdaReturn(): [0.139199690127, 0.347331068277, 0.121369841775],
    rl.BatchMonteCarlo(): [0.196995911635, 0.374889994122, 0.255046544016],
    rl.BatchTD(): [0.138566637897, 0.3666777986, 0.066268745447],
}


@pytest.mark.parametrize("method", MEAN_ERRORS, ids=repr)
def test_learning_curves(method):
    errors = [rl.predict(walk, method, runs=4, episodes=20, seed=7).rmse.mean() for walk in WALKS]
    assert errors == pytest.approx(MEAN_ERRORS[method], abs=1e-11)


def test_the_other_experiments():
    walk, pair = WALKS[1], [rl.MonteCarlo(), rl.NStepTD(1)]
    results = [
        rl.sweep(walk, pair, runs=5, seed=1, max_steps=6)["rmse"].sum(),
        rl.compare(walk, pair, runs=5, seed=2).summaries[1].moments.variance.sum(),
        rl.contest(walk, pair, runs=5, seed=3).scores.sum(),
        rl.sample_targets(walk, rl.LambdaReturn(), 1, 0.5, runs=20, seed=4).sum(),
        rl.target_moments(walk, rl.NStepTD(3), 0.5).variance.sum(),
        rl.replay(rl.sampled_scene(walk, seed=5), [rl.TDLambda()]).to_frame()["new"].sum(),
    ]
    assert results == pytest.approx(
        [1.6385892647, 7.609489325, 4.1055300904, 1.8172617739, 3.3551563665, 5.4753712663], abs=1e-9
    )
