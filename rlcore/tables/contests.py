"""Tables of contests between methods."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.experiments.contests import CONTEST_ALPHAS
from rlcore.words import fixed

NO_WINNER = "No clear winner"
_LEAST_LEAD = 0.01


def winners_table(
    winners: rl.ContestMap, contenders: Mapping[str, str], across: str, up: str, chosen: int
) -> pd.DataFrame:
    """A row a case. `contenders` shortens each name. `lead` is how far the winner is below the runner-up."""
    rows, names, short_names = [], list(contenders), list(contenders.values())
    for cell, (case, contest) in enumerate(zip(winners.cases, winners.contests, strict=True)):
        errors, (first, second, *_) = contest.scores.mean(axis=0), contest.ranking
        if contest.winner is None:
            winner, lead, text = NO_WINNER, 0.0, "≈"
            verdict = " ≈ ".join(names[index] for index in (first, *contest.rivals))
        else:
            winner, lead = names[first], max(1 - errors[first] / errors[second], _LEAST_LEAD)
            verdict = f"{winner} by {lead:.0%}"
            text = f"{short_names[first]}\nby {lead:.0%}"
        row = {"cell": cell, "across": case[across], "up": case[up], "winner": winner, "lead": lead, "text": text}
        scores = ", ".join(f"{names[index]} {fixed(errors[index])}" for index in contest.ranking)
        rows.append(row | {"verdict": verdict, "errors": scores, "is_chosen": cell == chosen})
    return pd.DataFrame(rows)


def contest_of(winners: rl.ContestMap, cell: int) -> rl.Contest:
    return winners.contests[cell]


def tuning_table(contest: rl.Contest, names: Sequence[str]) -> pd.DataFrame:
    """Each method's error at each constant step size, missing where a run diverged, and at the one that it chose."""
    tables = []
    for name, method, curve, scores in zip(names, contest.methods, contest.curves, contest.scores.T, strict=True):
        columns = {
            "method": name,
            "alpha": CONTEST_ALPHAS,
            "error": np.where(np.isinf(curve), np.nan, curve),
            "is_best": [alpha == method.alpha for alpha in CONTEST_ALPHAS],
            "error_with_1_over_n": scores.mean() if method.alpha is None else np.nan,
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)
