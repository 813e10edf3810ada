"""Agents that set off with the same values, to see what it is worth to learn during an episode."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import new_table
from rlcore.engine.jobs import pause
from rlcore.engine.training import new_log
from rlcore.experiments.control import control
from rlcore.experiments.routes import Walk
from rlcore.experiments.trainer import Session, Trainer
from rlcore.methods.agent import Agent
from rlcore.worlds.grid import Grid


class Loop(NamedTuple):
    """A round of greedy moves that two agents enter together."""

    moves: dict[int, int]  # the action at each of its cells
    entered: int  # steps are counted from 0
    left: tuple[int, int]  # each agent's first step that is not one of its moves


@dataclass(frozen=True, eq=False)
class LoopScene:
    """The opening steps of one episode, as each of two agents plays it."""

    walks: list[Walk]
    q: Floats  # (agents, steps + 1, cells, actions): before each step, and after the last
    loop: Loop | None
    lengths: Ints  # (runs, agents): of the whole episode in every run, this one among them


def play_from(grid: Grid, agent: Agent, q: Floats, run: int = 0, seed: int = 0) -> tuple[Walk, Floats]:
    """One episode of an agent whose values are `q`, and its values afterwards."""
    trainer = Trainer(grid, agent, 1, 1, seed)
    trainer.setting = trainer.setting._replace(blank=new_table(trainer.mdp.legal, q))
    session = Session(trainer, run, trainer.spaced(1), new_log(1, 1))
    session.train(1)
    played, log = session.episode, session.journal.log
    outcomes = played.outcomes[: played.now.t]
    cells, actions = np.divmod(trainer.mdp.sources[outcomes], trainer.mdp.n_actions)
    steps = played.explored[: len(outcomes)], grid.outcome_cells()[outcomes], played.is_fall[outcomes]
    return Walk(cells, actions, *steps, float(played.now.total), bool(log.cut[0, 0])), session.memory.values()


def loop_scene(
    grid: Grid, waiting: Agent, learning: Agent, after: int, steps: int, runs: int, seed: int = 0
) -> LoopScene:
    """In each run, both agents start from the values that `learning` has after some episodes, and have the same luck.

    The scene is the run with the plainest loop. `waiting` must learn nothing before its episode ends.
    """
    starts, played = control(grid, learning, runs, after, seed).q, []
    for run, q in enumerate(starts):
        pause()
        played.append([play_from(grid, agent, q, run, seed)[0] for agent in (waiting, learning)])
    loops = [_first_loop(walks, steps) for walks in played]
    run = max(range(runs), key=lambda k: _plainness(loops[k], played[k]))

    # An episode that is cut off after t steps is the start of the whole one, so it leaves the values of that moment.
    caps = range(1, min(steps, learning.max_steps) + 1)
    moments = [starts[run], *(play_from(grid, replace(learning, max_steps=t), starts[run], run, seed)[1] for t in caps)]
    values = np.array([[starts[run]] * len(moments), moments])
    lengths = np.array([list(map(len, walks)) for walks in played])
    return LoopScene([_opening(walk, steps) for walk in played[run]], values, loops[run], lengths)


def _first_loop(walks: Sequence[Walk], steps: int) -> Loop | None:
    """Only one that the first agent goes round at least twice, and that the second leaves first, by its own choice."""
    waiting, learning = (list(zip(w.cells[:steps].tolist(), w.actions[:steps].tolist(), strict=True)) for w in walks)
    again = next((t for t, move in enumerate(waiting) if move in waiting[:t]), None)
    if again is None or waiting[:again] != learning[:again]:
        return None
    entered = waiting.index(waiting[again])
    moves = dict(waiting[entered:again])
    stayed, left = (
        next((t for t in range(again, len(own)) if own[t] not in moves.items()), len(own))
        for own in (waiting, learning)
    )
    is_round = len(moves) == again - entered and not walks[0].explored[entered:again].any()
    breaks_out = left < min(stayed, len(learning)) and learning[left][0] in moves and not walks[1].explored[left]
    return Loop(moves, entered, (stayed, left)) if is_round and breaks_out and stayed >= again + len(moves) else None


def _plainness(loop: Loop | None, walks: Sequence[Walk]) -> tuple[int, ...]:
    """Several laps, and then a quick arrival, show it best. Walking into a wall is a loop too, but hard to see."""
    if loop is None:
        return ()
    stayed, left = (step - loop.entered for step in loop.left)
    return len(loop.moves) > 1, 2 * stayed + 2 * min(left, 8) - len(walks[1])


def _opening(walk: Walk, steps: int) -> Walk:
    columns = ("cells", "actions", "explored", "landings", "falls")
    return replace(walk, **{name: getattr(walk, name)[:steps] for name in columns})
