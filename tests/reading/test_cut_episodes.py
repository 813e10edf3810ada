"""Logs in which a time limit stopped some episodes before their end."""

import gymnasium
import pandas as pd
import pytest

import rlcore as rl

COLUMNS = ["obs", "action", "reward", "next_obs", "terminated", "truncated"]
LOG = "s,a,r,sp,terminated,truncated\nP,l,1,Q,False,False\nQ,l,2,P,False,True\nP,l,4,End,True,False"
MEANT = [rl.Episode([0, 1], [1, 2], 0, [0, 0]), rl.Episode([0], [4], None, [0])]


@pytest.mark.parametrize(
    "text",
    [
        LOG,
        LOG.partition("\n")[2],
        "s,a,r,sp,truncated\nP,l,1,Q,0\nQ,l,2,P,1\nP,l,4,End,0",
        "s,a,r,sp,done,truncated\nP,l,1,Q,0,0\nQ,l,2,P,1,1\nP,l,4,End,1,0",
        "s,a,r,sp,done,truncated\nP,l,1,Q,0,0\nQ,l,2,P,0,1\nP,l,4,End,1,1",
        "t,s,a,r,sp,terminated,done\n1,P,l,1,Q,0,0\n2,Q,l,2,P,0,1\n3,P,l,4,End,1,1",
        "episode,s,a,r,sp,done\n1,P,l,1,Q,no\n1,Q,l,2,P,no\n2,P,l,4,End,yes",
        "episode,s,a,r,truncated\n1,P,l,1,\n1,Q,l,2,\n1,P,,,True\n2,P,l,4,",
    ],
)
def test_a_cut_episode_is_carried_as_cut(text):
    assert rl.parse_episodes(text).episodes == MEANT


def test_the_reading_shows_the_cut():
    log = rl.parse_episodes(LOG)
    assert (log.summary, log.n_cut, log.terminal_names) == ("2 episodes (1 cut), 3 steps", 1, ["End"])
    assert log.table()[["next state", "cut"]].to_numpy().tolist() == [["Q", False], ["P", True], ["End", False]]


def test_a_cut_episode_has_transitions_but_no_returns():
    log = rl.parse_episodes(LOG)
    assert rl.transitions(log).to_numpy().tolist() == [[0, 1, 1, 1], [0, 2, 1, 4], [1, 0, 1, 2]]
    assert rl.visit_returns(log)[["episode", "state", "return", "average"]].to_numpy().tolist() == [[1, "P", 4, 4]]


@pytest.mark.parametrize(
    ("method", "values"),
    [
        (rl.MonteCarlo(), [4, 0]),
        (rl.BatchMonteCarlo(), [4, 0]),
        (rl.NStepTD(1, 0.5), [2.25, 1.25]),  # Q's target is 2 + V(P), which is then 0.5
        (rl.BatchTD(), [7, 9]),  # V(Q) = 2 + V(P), and V(P) = (1 + V(Q) + 4) / 2
    ],
)
def test_td_bootstraps_from_a_cut_and_monte_carlo_learns_nothing(method, values):
    assert rl.work_through(rl.parse_episodes(LOG), [method]).values[0].tolist() == pytest.approx(values)


@pytest.mark.parametrize(
    "write", [pd.DataFrame.to_string, pd.DataFrame.to_csv, lambda table: str(table.values.tolist())]
)
def test_a_real_log_reads_back(write):
    lake, rows = gymnasium.make("FrozenLake-v1", max_episode_steps=5), []
    lake.action_space.seed(0)
    for seed in range(30):
        state, stopped = lake.reset(seed=seed)[0], False
        while not stopped:
            action = int(lake.action_space.sample())
            following, reward, terminated, truncated, _ = lake.step(action)
            rows.append((state, action, float(reward), following, terminated, truncated))
            state, stopped = following, terminated or truncated
    table = pd.DataFrame(rows, columns=COLUMNS)
    log = rl.parse_episodes(write(table))
    assert (len(log.episodes), log.table()["state"].tolist()) == (30, table["obs"].astype(str).tolist())
    assert log.table()["cut"].tolist() == (table["truncated"] & ~table["terminated"]).tolist()
    assert 0 < log.n_cut < 30
