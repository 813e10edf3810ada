"""The loop over runs and episodes, compiled once for each family of agents."""

from collections.abc import Callable
from typing import NamedTuple

from rlcore.arrays import Floats, Ints
from rlcore.engine import agents
from rlcore.engine.acting import ALL_ACTIONS, Model, choose, rank
from rlcore.engine.agents import Memory, Result, Rule, Start
from rlcore.engine.compiler import kernel
from rlcore.engine.streams import draw, open_stream


class Outcome(NamedTuple):
    returns: Floats  # (runs, episodes)
    lengths: Ints  # (runs, episodes), negative if the episode was cut
    checkpoints: Ints  # ascending episode counts, ending with the last
    q: Floats  # (runs, checkpoints, pairs)
    moves: Ints  # (runs, checkpoints, pairs): how often each move has been made


def _training(run_episode: Callable[[Model, Rule, Memory, Start], Result]) -> Callable[..., None]:
    def train(
        model: Model, rule: Rule, epsilons: Floats, seed: int, first_run: int, memory: Memory, out: Outcome
    ) -> None:
        table, moves, start = memory.table, memory.moves, max(model.start, 0)
        for run in range(len(out.returns)):
            for pair in range(len(moves)):
                table.q[pair], memory.counts[pair], memory.last_seen[pair], moves[pair] = rule.initial, 0, -1, 0
                table.best[pair >> 2], table.greedy[pair >> 2] = rule.initial, ALL_ACTIONS
            done = 0
            for checkpoint in range(len(out.checkpoints)):
                for episode in range(done, out.checkpoints[checkpoint]):
                    epsilon, explore_below = epsilons[episode], int(epsilons[episode] * 2.0**32)
                    stream, bits = draw(open_stream(seed, first_run + run, episode))
                    rank(table, start)
                    opening = Start(episode, choose(table, start, explore_below, bits), epsilon, explore_below, stream)
                    out.returns[run, episode], steps, cell = run_episode(model, rule, memory, opening)
                    out.lengths[run, episode] = steps if cell == len(moves) // 4 else -steps
                done = out.checkpoints[checkpoint]
                for pair in range(len(moves)):
                    out.q[run, checkpoint, pair], out.moves[run, checkpoint, pair] = table.q[pair], moves[pair]

    train.__name__ = train.__qualname__ = f"train_{run_episode.__name__}"
    return kernel(train)


train_one_step, train_multi_step, train_with_traces = map(
    _training, (agents.one_step, agents.multi_step, agents.with_traces)
)
TRAIN_BY_KIND = {
    **dict.fromkeys((agents.SARSA, agents.Q_LEARNING, agents.EXPECTED_SARSA), train_one_step),
    **dict.fromkeys((agents.N_STEP_SARSA, agents.MONTE_CARLO), train_multi_step),
    **dict.fromkeys((agents.SARSA_LAMBDA, agents.Q_LAMBDA), train_with_traces),
}
