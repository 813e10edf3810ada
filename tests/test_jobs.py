import signal
import threading
import tracemalloc
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

import pytest

import rlcore as rl
from rlcore.engine import jobs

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
    rl.RandomWalk(201).chain.episode_length()  # loading the solver's kernel takes memory of its own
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


def test_a_table_past_the_limit_is_refused():
    results = rl.predict(WALK, TD), rl.compare(WALK, [TD], episodes=1000)
    for result in results:
        with rl.supervised(max_numbers=10_000), pytest.raises(rl.TooLargeError, match="arrays and not a table"):
            result.to_frame()


def test_ctrl_c_stops_a_single_long_run_part_of_the_way_through(monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_REPORTS", 0)
    shares = []

    def press_ctrl_c(share):
        shares.append(share)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt), rl.supervised(press_ctrl_c):
        rl.predict(rl.jumping_walk(), rl.BatchTD(), runs=1, episodes=1000)
    assert shares == [0]


def test_a_block_on_another_thread_stops_with_its_job():
    started, failed, ended, seen = threading.Event(), threading.Event(), threading.Event(), []

    def do(block):
        if threading.current_thread() is threading.main_thread():
            started.wait(10)
            raise InterruptedError
        started.set()
        failed.wait(10)
        try:
            jobs.pause()
        except CancelledError:
            seen.append("stopped")
        ended.set()

    with pytest.raises(InterruptedError), rl.supervised(threads=2):
        list(jobs.in_blocks(do, runs=2, work=1e6, numbers=0))
    failed.set()
    ended.wait(10)
    assert seen == ["stopped"]


@pytest.mark.parametrize("threads", [1, 2, 3])
def test_a_job_uses_as_many_threads_as_it_is_given(threads):
    all_there, first_time = threading.Barrier(threads, timeout=10), threading.local()

    def do(block):
        if not vars(first_time):
            first_time.passed = True
            all_there.wait()
        return threading.get_ident()

    with rl.supervised(threads=threads):
        assert len(set(jobs.in_blocks(do, 32, work=1e9, numbers=0))) == threads


def test_threads_do_not_pile_up_results_for_a_slow_reader(monkeypatch):
    made = []

    class InstantPool(ThreadPoolExecutor):
        """Beside this pool, any reader is slow."""

        def submit(self, *call):
            wait([future := super().submit(*call)])
            return future

    monkeypatch.setattr(jobs, "ThreadPoolExecutor", InstantPool)
    with rl.supervised(threads=2):
        for read, block in enumerate(jobs.in_blocks(lambda block: made.append(0) or block, 40, work=1e9, numbers=0)):
            assert block == range(read, read + 1)
            assert len(made) <= read + 8
    assert len(made) == 40
