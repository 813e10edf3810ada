"""Tables of learning about one policy from another's episodes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.words import curve_name

RIGHT = 0
FACTORS = ("ρ²", "Chance", "Chance × ρ²")
_POINTS_A_DECADE = 10
_GOLDEN = 0.618  # its multiples spread dots evenly, and always in the same way


def log_checkpoints(episodes: int) -> list[int]:
    """From 1, evenly spaced on a log scale."""
    points = 1 + round(_POINTS_A_DECADE * np.log10(episodes))
    return np.unique(np.rint(np.geomspace(1, episodes, points)).astype(int)).tolist()


def ratio_steps(chain: rl.Chain, episodes: int, rank: int, seed: int) -> pd.DataFrame:
    """`episode_ratios` for one of a walk's episodes, with the places that each step leaves and reaches.

    They are ranked by the product of their ratios, the largest first. `share` is its part of all their products.
    """
    assert chain.ratios is not None
    sampled, by_action = rl.sample_episodes(chain, episodes, seed), chain.ratios[:2]  # the same in every state
    products = np.array([by_action.take(episode.actions or []).prod() for episode in sampled])
    chosen = np.argsort(-products, kind="stable")[rank]
    table, place = rl.episode_ratios(chain, sampled[chosen]), np.array(sampled[chosen].states)
    goes_right = table["action"] == RIGHT
    return table.assign(
        step=table["step"] + 1,
        action=np.where(goes_right, "right", "left"),
        place=place,
        reaches=place + np.where(goes_right, 1, -1),
        product_before=table["product"].shift(fill_value=1.0),
        share=products[chosen] / products.sum(),
    )


def start_estimates(comparison: rl.Comparison, chain: rl.Chain) -> pd.DataFrame:
    """Each run's last estimate of the start state, by method. `scatter`, from 0 to 1, keeps their dots apart."""
    run, truth = np.arange(len(comparison.summaries[0].final)), chain.true_values()[chain.start]
    rows = [
        pd.DataFrame({"method": curve_name(summary.method), "run": run, "estimate": summary.final[:, chain.start]})
        for summary in comparison.summaries
    ]
    table = pd.concat(rows, ignore_index=True).replace([np.inf, -np.inf], np.nan)
    return table.assign(scatter=table["run"] * _GOLDEN % 1, truth=truth)


def exact_answers(world: rl.MDP, policy: ArrayLike, behaviour: ArrayLike) -> pd.DataFrame:
    """One row, for the start state: each policy's value, and the variance of a return, corrected and on-policy."""
    own, start = world.under(policy), world.start
    row = {
        "value": own.true_values()[start],
        "behaviours_value": world.under(behaviour).true_values()[start],
        "variance": rl.return_variance(world.under(policy, behaviour))[start],
        "own_variance": rl.return_variance(own)[start],
    }
    return pd.DataFrame([row])


def variance_by_behaviour(world: rl.MDP, policy: Sequence[float], chances: Sequence[float]) -> pd.DataFrame:
    """The exact variance of ρ × target at the start, for each chance that the behaviour takes the first of two actions.

    Ordinary sampling's target is the return. TD's is one step, and then the true value.
    """
    ordinary, td = curve_name(rl.ImportanceSampling()), curve_name(rl.NStepTD(1))
    truth, rows = np.append(world.under(policy).true_values(), 0.0), []
    for chance in chances:
        chain = world.under(policy, [chance, 1 - chance])
        targets = chain.dynamics.rewards + chain.gamma * truth[chain.dynamics.successors]
        one_step = chain.mean(chain.ratios * targets**2) - truth[:-1] ** 2
        rows += [
            (ordinary, chance, rl.return_variance(chain)[world.start]),
            (td, chance, max(one_step[world.start], 0)),
        ]
    table = pd.DataFrame(rows, columns=["method", "behaviour", "variance"])
    return table.assign(is_infinite=np.isinf(table["variance"])).replace(np.inf, np.nan)


def wins_by_length(n_states: int, policy: float, behaviour: float) -> pd.DataFrame:
    """A walk's episodes that pay 1, by their length: their `FACTORS`, as powers of ten.

    Those of one length have as many steps each way, and so one ρ. Chance × ρ², summed, is the mean square of ρG.
    """
    walk, shortest = rl.RandomWalk(n_states, p_right=behaviour), (n_states + 1) // 2
    lengths = np.arange(shortest, shortest + max(40, n_states**2 // 2), 2)
    moves, where, wins = walk.chain.transition_matrix(), walk.chain.start_probabilities, []
    for _ in range(lengths[-1]):
        wins.append(where[-1] * behaviour)
        where = where @ moves
    lefts, chance = (lengths - shortest) // 2, np.log10(np.take(wins, lengths - 1))
    square = 2 * ((lengths - lefts) * np.log10(policy / behaviour) + lefts * np.log10((1 - policy) / (1 - behaviour)))
    powers = dict(zip(FACTORS, (square, chance, chance + square), strict=True))
    return pd.DataFrame({"steps": lengths} | powers).melt("steps", var_name="factor", value_name="power")


def marked(variances: pd.DataFrame, behaviour: float) -> pd.DataFrame:
    return variances.assign(is_chosen=np.isclose(variances["behaviour"], behaviour))


def runs_by_episode(
    chain: rl.Chain, methods: Sequence[rl.Method], runs: int, episodes: int, initial: float, seed: int
) -> pd.DataFrame:
    """Each run's estimate of the start state as it learns, until it diverges."""
    rows, exact = [], chain.true_values()[chain.start]
    for method in methods:
        learned = rl.predict(chain, method, runs, episodes, initial, seed, checkpoints=log_checkpoints(episodes))
        values = np.where(np.isinf(learned.rmse), np.nan, learned.values[..., chain.start])
        run, point = np.indices(values.shape).reshape(2, -1)
        columns = {"run": run, "after": learned.episodes[point], "value": values.ravel(), "exact": exact}
        rows.append(pd.DataFrame({"method": curve_name(method)} | columns))
    return pd.concat(rows, ignore_index=True)


def jumpiest_run(runs: pd.DataFrame) -> pd.DataFrame:
    """The run in which the first method makes its largest move, under all the methods."""
    first = runs[runs["method"] == runs["method"].iloc[0]]
    jumps = first.groupby("run")["value"].diff().abs().fillna(0)
    return runs[runs["run"] == first["run"][jumps.idxmax()]]


def squared_errors(comparison: rl.Comparison, chain: rl.Chain) -> pd.DataFrame:
    """The mean squared error at the start state. Ordinary sampling's is exactly its variance over the episodes."""
    variance, after = rl.return_variance(chain)[chain.start], comparison.episodes
    exact = variance / after if np.isfinite(variance) else np.nan
    rows = [
        pd.DataFrame({"method": curve_name(each.method), "after": after}).assign(
            value=each.moments.mse[:, chain.start], variance=each.moments.variance[:, chain.start]
        )
        for each in comparison.summaries
    ]
    return pd.concat([table.assign(exact=exact) for table in rows], ignore_index=True)
