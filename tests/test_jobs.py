import threading
import tracemalloc

import pytest
from numba.core.dispatcher import Dispatcher

import rlcore as rl
from rlcore.engine import batch_td, lambda_return, monte_carlo, n_step, policies, td_lambda, training, walks
from rlcore.engine.jobs import SharedSteps, in_blocks
from rlcore.warm_up import JOBS, warm_up

WALK, TD, CLIFF = rl.RandomWalk(), rl.NStepTD(), rl.Grid.cliff()


@pytest.mark.parametrize(
    "job",
    [
        lambda: rl.predict(WALK, TD, runs=10**5, episodes=10**4),
        lambda: rl.predict(rl.RandomWalk(201), TD, runs=1, episodes=10**4),
        lambda: rl.sweep(WALK, [TD], runs=10**6, episodes=10**6),
        lambda: rl.sweep(WALK, [TD] * 1000, runs=10**6, episodes=1),
        lambda: rl.compare(WALK, [TD] * 100, runs=10**4, episodes=1000),
        lambda: rl.sample_episodes(rl.RandomWalk(101), 10**6),
        lambda: rl.contest_map(WALK, [TD], {"episodes": [10**4] * 100}, runs=10**4),
        lambda: rl.control(CLIFF, rl.Sarsa(), runs=10**5, episodes=10**5),
        lambda: rl.control(CLIFF, rl.Sarsa(epsilon=1, max_steps=10**6), runs=1000, episodes=1000),
        lambda: rl.sweep_agents(CLIFF, [rl.Sarsa()], "alpha", [0.5] * 100, runs=1000, episodes=10**4),
    ],
)
def test_a_job_past_the_limit_is_refused_before_it_takes_memory(job):
    tracemalloc.start()
    try:
        with pytest.raises(rl.TooLargeError, match=r"limit.*Reduce"):
            job()
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


def test_progress_rises_to_one_across_the_stages_of_a_job():
    shares = []
    with rl.supervised(shares.append):
        rl.sweep_agents(CLIFF, [rl.Sarsa(), rl.QLearning()], "alpha", [0.2, 0.5], runs=10)
    assert shares == [k / 8 for k in range(1, 9)]


def test_an_exception_from_progress_stops_the_job():
    shares = []

    def stop(share):
        shares.append(share)
        raise InterruptedError

    with pytest.raises(InterruptedError), rl.supervised(stop):
        rl.sweep(WALK, [TD], runs=50_000, episodes=100)
    assert len(shares) == 1
    assert shares[0] < 0.05


def test_warming_up_compiles_every_signature_of_every_kernel():
    warm_up()
    rl.watch(CLIFF, rl.MonteCarloControl(alpha=None), episodes=2)
    rl.record(rl.TDLambda(1, 1), [rl.Episode([0], [1])], 1, 1, 0)
    modules = (batch_td, lambda_return, monte_carlo, n_step, policies, td_lambda, training, walks)
    kernels = [value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)]
    assert sum(len(kernel.signatures) for kernel in kernels) == len(JOBS)


def test_a_free_thread_takes_the_steps_of_one_that_is_held_up():
    shared, done, held_up, last_is_done = SharedSteps(), [], threading.Event(), threading.Event()

    def hold():
        held_up.set()
        done.append(last_is_done.wait(10))

    steps = [[hold, lambda: done.append("taken"), last_is_done.set], [lambda: held_up.wait(10)]]
    with rl.supervised(threads=2):
        list(in_blocks(lambda block: shared.run(steps[block.start]), runs=2, work=1e6, numbers=0))
    assert done == ["taken", True]
