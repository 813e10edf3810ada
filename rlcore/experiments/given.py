"""An agent learning from episodes that are given to it, through the same rule that it trains by."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.action_values import new_table
from rlcore.engine.experience import NOW, Given
from rlcore.engine.jobs import require_size
from rlcore.engine.memory import Memory
from rlcore.engine.pieces import pieces
from rlcore.engine.records import new_records
from rlcore.engine.training import Schedule, replayer_for
from rlcore.methods.agent import Agent
from rlcore.worlds.episode import MAX_STATES, Episode
from rlcore.worlds.tables import MAX_ACTIONS


def learn_actions(
    agent: Agent,
    episodes: Iterable[Episode],
    n_states: int,
    n_actions: int | None,
    gamma: float | None = None,
    initial: ArrayLike | None = None,
) -> Floats:
    """Q, (n_states, n_actions), after learning from the episodes in order. γ and the first Q default to the agent's."""
    agent = agent.with_default_gamma(1.0) if gamma is None else replace(agent, gamma=gamma)
    shape = checks.whole("n_states", n_states, 1, MAX_STATES), checks.whole("n_actions", n_actions, 1, MAX_ACTIONS)
    start = checks.numbers("initial", agent.initial if initial is None else initial)
    if start.shape not in ((), shape):
        raise ValueError(f"initial must be one number or a table of shape {shape}, not of shape {start.shape}")
    episodes = list(checks.instance("episodes", episodes, Iterable, "a list of Episode"))
    for index, episode in enumerate(episodes):
        _check(agent, index, episode, *shape)
    lengths = [len(episode) for episode in episodes]
    numbers = 2 * sum(lengths) + 12 * (shape[0] + 1) * max(shape[1], 4)
    work = sum(lengths) * replace(agent, max_steps=max(lengths, default=1)).work_per_step()
    require_size(work=work, numbers=numbers, reduce="steps or states")

    stops = (shape[0] if episode.cut_at is None else episode.cut_at for episode in episodes)
    given = Given(
        new_records(1, NOW)[0],
        np.fromiter(chain.from_iterable((*e.states, stop) for e, stop in zip(episodes, stops, strict=True)), np.uint32),
        np.fromiter(chain.from_iterable((*(e.actions or ()), 0) for e in episodes), np.uint8),
        np.fromiter(chain.from_iterable((*e.rewards, 0) for e in episodes), float),
    )
    memory = Memory(new_table(np.ones(shape, bool), start), max(lengths, default=1))
    bounds = np.cumsum([0, *(length + 1 for length in lengths)])
    replay, arguments = replayer_for(agent.rule), agent.arguments(memory)
    schedule = Schedule(agent.epsilon, agent.epsilon_decay, 0, 0)
    with np.errstate(over="ignore"):  # uncompiled, NumPy warns as the random stream wraps round
        for piece in pieces(len(episodes), work):
            replay(given, arguments, schedule, bounds, piece.start, piece.stop)
    return memory.values()


def _check(agent: Agent, index: int, episode: Episode, n_states: int, n_actions: int) -> None:
    checks.instance("each of episodes", episode, Episode, "an Episode")
    if episode.actions is None:
        raise ValueError(f"{agent.name} learns from actions, but episode {index} has none. Give it actions=[...].")
    for name, highest, limit, count in (
        ("states", max(episode.states), "n_states", n_states),
        ("cut_at", episode.cut_at or 0, "n_states", n_states),
        ("actions", max(episode.actions), "n_actions", n_actions),
    ):
        if highest >= count:
            raise ValueError(
                f"{name} must be from 0 to {count - 1} when {limit} is {count}, but episode {index} has {highest}"
            )
    if episode.cut_at is not None and agent.needs_next_action:
        raise ValueError(
            f"Episode {index} is cut off before its next action, which {agent.name}'s target needs. "
            "Give an episode that ends, or use ExpectedSarsa or QLearning, which need only the state."
        )
