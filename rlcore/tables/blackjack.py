"""Tables of blackjack. Most have a row for each hand against each dealer's card."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.exact.policies import greedy_policy
from rlcore.words import curve_name
from rlcore.worlds.blackjack import ACE, SUMS

TIED = "tied"
# By the set of greedy actions, a bit each.
_CHOICES = np.array(["", *rl.Blackjack.action_names, TIED])


def hands(**columns: Floats) -> pd.DataFrame:
    """Each column is (states,), or (frames, states)."""
    shape = (len(np.atleast_2d(next(iter(columns.values())))), *rl.Blackjack.shape)
    frame, usable_ace, player, dealer = np.indices(shape).reshape(4, -1)
    where = {"frame": frame, "usable_ace": usable_ace > 0, "player": player + SUMS[0], "dealer": dealer + ACE}
    return pd.DataFrame(where | {name: column.ravel() for name, column in columns.items()})


def exact_values(chain: rl.Chain) -> pd.DataFrame:
    """With how many times each hand is met in 10,000 games."""
    return hands(value=chain.true_values(), met=10_000 * chain.visit_weights() * chain.episode_length())


def learned_values(comparison: rl.Comparison, index: int) -> pd.DataFrame:
    """One method's estimates, with a frame for each checkpoint."""
    moments = comparison.summaries[index].moments
    table = hands(value=moments.mean, error=moments.bias)
    return table.assign(games=comparison.episodes[table["frame"]])


def errors_by_games(comparison: rl.Comparison) -> pd.DataFrame:
    """Each method's RMS error at each checkpoint: over all hands, and over those with and without a usable ace."""
    rows = []
    for summary in comparison.summaries:
        no_ace, ace = np.sqrt(summary.moments.mse.reshape(len(comparison.episodes), 2, -1).mean(axis=2)).T
        errors = {"error": summary.rmse.mean(axis=0), "usable_ace": ace, "no_usable_ace": no_ace}
        rows.append(pd.DataFrame({"method": curve_name(summary.method), "games": comparison.episodes} | errors))
    return pd.concat(rows, ignore_index=True)


def whole_game(chain: rl.Chain) -> pd.DataFrame:
    """One row: a game's exact worth, and how many times as often hands without a usable ace are met as those with."""
    no_ace, ace = chain.visit_weights().reshape(2, -1).sum(axis=1)
    return pd.DataFrame([{"worth": chain.from_start(chain.true_values()), "ace_is_rarer_by": no_ace / ace}])


def best_choices(game: rl.Blackjack) -> pd.DataFrame:
    return _choices(game, game.optimal_q())


def learned_choices(game: rl.Blackjack, training: rl.Training) -> pd.DataFrame:
    """The first run's, with a frame for each checkpoint."""
    table = _choices(game, training.checkpoint_q[0])
    return table.assign(games=training.checkpoints[table["frame"]])


def mistakes(game: rl.Blackjack, trainings: list[rl.Training]) -> pd.DataFrame:
    """A row for each agent and checkpoint: its wrong and tied hands, and what its policy is worth, exactly."""
    rows = []
    for training in trainings:
        table = _choices(game, training.checkpoint_q[0])
        costs, tied = table.groupby("frame")["cost"], (table["choice"] == TIED).groupby(table["frame"])
        counts = {"wrong": costs.count(), "tied": tied.sum(), "dearest": costs.max()}
        worth = {"worth": training.greedy_returns[0], "best_worth": game.best_return()}
        rows.append(pd.DataFrame({"agent": training.agent.name, "games": training.checkpoints} | counts | worth))
    return pd.concat(rows, ignore_index=True)


def _choices(game: rl.Blackjack, q: Floats) -> pd.DataFrame:
    """The greedy choice, and its margin in Q. A wrong one has a cost: what it loses if all later play is the best."""
    exact, choice = game.optimal_q(), _CHOICES[greedy_policy(q)]
    loss = exact.max(axis=1) - exact[np.arange(len(exact)), q.argmax(axis=-1)]
    cost = np.where((loss > 0) & (choice != TIED), loss, np.nan)
    return hands(choice=choice, margin=np.ptp(q, axis=-1), cost=cost)
