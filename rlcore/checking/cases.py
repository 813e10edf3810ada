"""The episodes that a function is tried on, shortest first.

Every pattern of a few steps is there, in round numbers that are easy to follow. Seeded random episodes add what the
patterns lack: other tables, other settings, rewards of every kind, long episodes and runs of several.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats
from rlcore.worlds.episode import Episode

LONGEST_N = 512
_STATES = _ACTIONS = 3  # in the patterns
_REWARDS = (2.0, -3.0, 5.0, 7.0, -1.0)
# Each table ends with the terminal state's row. After the first Q, one is all below 0, and one has ties for the best.
_V = [1.0, 4.0, -10.0, 0.0]
_QS = (
    [[1.0, 6.0, 3.0], [4.0, 2.0, 9.0], [8.0, 5.0, 7.0], [0.0] * 3],
    [[-9.0, -2.0, -4.0], [-1.0, -8.0, -6.0], [-5.0, -7.0, -3.0], [0.0] * 3],
    [[1.0, 6.0, 6.0], [4.0, 4.0, 4.0], [8.0, 5.0, 8.0], [0.0] * 3],
)
# Tried beside the method's own, so that a function cannot pass with a setting written into it.
_OTHER_SETTINGS: dict[str, tuple[float, ...]] = {
    "alpha": (0.25, 0.625, 1.0),
    "gamma": (1.0, 0.9, 0.375),
    "n": (1, 2, 3, 5),
    "lam": (0.0, 0.125, 0.9, 1.0),
    "epsilon": (0.0, 0.025, 0.6, 1.0),
    "power": (0.625, 1.0),
}
# A random table or episode draws from one of these. The small sets make for ties, and for steps that repeat.
_NUMBERS = (
    (0.0,),
    (-1.0,),
    (0.0, 1.0),
    (-100.0, -1.0, 0.0, 20.0),
    tuple(k / 4 for k in range(-8, 9)),
    tuple(k / 100 for k in range(-999, 1000)),
    tuple(k / 1000 for k in range(-99, 100)),
)


class Step(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    done: bool


@dataclass(frozen=True, eq=False)
class Case:
    """A run: its episodes follow one another, on one table and one set of counts."""

    table: Floats  # V or Q before the first episode
    episodes: tuple[tuple[Step, ...], ...]
    settings: Mapping[str, Any]  # alpha, gamma and the method's own

    def __len__(self) -> int:
        return sum(map(len, self.episodes))

    def as_episodes(self) -> list[Episode]:
        columns = (zip(*steps, strict=True) for steps in self.episodes)
        return [Episode(states, rewards, actions=actions) for states, actions, rewards, _, _ in columns]


def cases_for(settings: Mapping[str, Any], varied: Sequence[str], has_actions: bool) -> list[Case]:
    """For a method with these settings, of which those in `varied` take other values too."""
    cases = [*_patterned(settings, has_actions), *_random(settings, varied, has_actions), *_past_n(settings)]
    return sorted(cases, key=len)


def _telling(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Some settings hide mistakes, as γ = 1 hides a forgotten γ. These do not."""
    alpha, gamma = settings["alpha"], settings["gamma"]
    if alpha is not None and (alpha < 0.001 or alpha in (0.5, 1)):
        alpha = 0.25
    if gamma in (0, 1, alpha):
        gamma = 0.8 if alpha == 0.9 else 0.9
    return {**settings, "alpha": alpha, "gamma": gamma}


def _patterned(settings: Mapping[str, Any], has_actions: bool) -> Iterator[Case]:
    if has_actions:
        paths = [(states, actions) for states in _patterns(3) for actions in _action_choices(len(states))]
    else:
        paths = [(states, (0,) * len(states)) for states in _patterns(5)]
    both = [settings] if _telling(settings) == settings else [settings, _telling(settings)]
    for each, table, (states, actions) in product(both, map(np.array, _QS if has_actions else [_V]), paths):
        yield Case(table, (_steps(states, actions, _REWARDS, _STATES),), each)
    # With one action and one reward, a return to a state can repeat a whole step.
    for states in _patterns(4):
        steps = _steps(states, (0,) * len(states), (-1.0,), _STATES)
        yield Case(np.array(_QS[0] if has_actions else _V), (steps,), both[-1])


def _patterns(longest: int) -> list[tuple[int, ...]]:
    """Every way for an episode to return to its states, which are numbered as they appear. Fewest returns first."""
    patterns: list[tuple[int, ...]] = [(0,)]
    for pattern in patterns:
        if len(pattern) < longest:
            patterns += [(*pattern, state) for state in reversed(range(min(max(pattern) + 2, _STATES)))]
    return patterns


def _action_choices(length: int) -> list[tuple[int, ...]]:
    return list(product(range(_ACTIONS if length < 3 else 2), repeat=length))


def _random(settings: Mapping[str, Any], varied: Sequence[str], has_actions: bool) -> Iterator[Case]:
    rng = Random(0)

    def case(lengths: Sequence[int], n_states: int, chosen: Mapping[str, Any], pools: Sequence[Any]) -> Case:
        n_actions = rng.randint(2, 5)
        table = np.zeros((n_states + 1, n_actions) if has_actions else n_states + 1)
        table[:-1] = np.reshape(rng.choices(rng.choice(pools), k=table[:-1].size), table[:-1].shape)
        paid = rng.choice(pools)
        draws = [[rng.choices(pool, k=k) for pool in (range(n_states), range(n_actions), paid)] for k in lengths]
        return Case(table, tuple(_steps(states, actions, r, n_states) for states, actions, r in draws), chosen)

    short = [[length] for length in (1, 2, 3, 4)] * 30 + [[length] for length in range(5, 13)] * 6
    runs = [[1, 1], [1, 2], [2, 1], [1, 1, 1], [3, 3], [2, 4, 1, 3]] * 8
    for lengths in short + runs:
        others = {name: rng.choice((settings[name], *_OTHER_SETTINGS[name])) for name in varied}
        yield case(lengths, rng.choice((1, 2, 2, 3, 4, 6)), {**settings, **others}, _NUMBERS)
    # With round settings and small whole numbers, a value or an error often lands on exactly 0.
    for lengths in [[3], [5], [4, 4]] * 20:
        halves = {name: rng.choice((0.5, 1.0)) for name in varied if name != "n"}
        yield case(lengths, rng.randint(1, 2), {**settings, **halves}, [(-2.0, -1.0, 0.0, 1.0, 2.0)])
    # A large α would blow a long episode's values up, and a low γ would hide its late rewards.
    gentle = {**settings, "alpha": None if settings["alpha"] is None else 0.05, "gamma": 0.99}
    for lengths, n_states in (([25], 2), ([30] * 3, 20), ([110], 12), ([2] * 60, 2)):
        yield case(lengths, n_states, gentle, [[k / 10 for k in range(-400, 401)]])


def _past_n(settings: Mapping[str, Any]) -> Iterator[Case]:
    """Only an episode of more than n steps needs the estimate in an n-step target."""
    if 3 < (n := settings.get("n", 1)) <= LONGEST_N:
        for length in (n, n + 1, n + 2):
            # State 0 comes only first, or later visits would wash out what its update shows.
            states = (0, *islice(cycle((1, 2)), length - 1))
            steps = _steps(states, (0,) * length, _REWARDS, _STATES)
            yield Case(np.array(_V), (steps,), {**_telling(settings), "gamma": 0.99})


def _steps(states: Sequence[int], actions: Sequence[int], rewards: Sequence[float], terminal: int) -> tuple[Step, ...]:
    columns = zip(states, actions, cycle(rewards), (*states[1:], terminal))
    return tuple(Step(*column, done=column[-1] == terminal) for column in columns)
