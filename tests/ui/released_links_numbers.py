"""Fingerprints of the library's results behind a view. Tables and charts are free to change, so they have none.

A key names the library's function, the learner, the result's field and its shape: `compare NStepTD(n=1) rmse 100x101`.
"""

import dataclasses
import inspect
from collections import defaultdict
from operator import attrgetter
from unittest.mock import patch

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.ui.calls import Call

LEARNER_SETTINGS = (
    *("visits", "n", "lam", "trace", "weighted", "alpha"),
    *("epsilon", "epsilon_decay", "gamma", "initial", "max_steps", "exploring_starts"),
)


def calls_behind(view, s):
    """The calls that a view makes."""
    made, make = [], Call.__init__

    def noted(call, /, *args, **kwargs):
        made.append(call)
        make(call, *args, **kwargs)

    with patch.object(Call, "__init__", noted):
        view(s)
    return made


def fingerprints(calls):
    """Each key's. It has several where calls differ only in something else, such as the initial values."""
    found = defaultdict(list)
    for call in calls:
        function = call.function.__qualname__
        if function.partition(".")[0] not in rl.__all__:
            continue
        learners = []
        for learner, field, numbers in _arrays(call):
            learners.append(_spelt(learner))
            key = function, learners[-1], field, "x".join(map(str, np.shape(numbers)))
            found[" ".join(filter(None, key))].append(fingerprint(numbers))
        # Views tell their learners apart by position.
        if len(order := list(dict.fromkeys(filter(None, learners)))) > 1:
            kinds = "+".join(sorted({learner.partition("(")[0] for learner in order}))
            found[f"{function} {kinds} order {len(order)}"].append(fingerprint(np.argsort(order)))
    return dict(found)


def fingerprint(numbers):
    """Each place has its own weight, so order counts. arcsinh keeps a run that diverged from drowning the rest."""
    tamed = np.nan_to_num(np.arcsinh(np.ravel(numbers).astype(float)), nan=800, posinf=900, neginf=-900)
    return float((tamed * np.cos(np.arange(tamed.size))).sum())


def mismatches(main, side, found):
    """The keys of main results that are missing or differ, and of side results that are still made and differ."""

    def agree(key, recorded):
        return np.isclose(found.get(key, []), recorded, rtol=1e-8, atol=1e-8).any()

    wrong = [key for key, recorded in main.items() if not all(agree(key, each) for each in recorded)]
    return wrong + [key for key in side if key in found and not any(agree(key, each) for each in side[key])]


def _spelt(learner):
    """Its kind, and those of the released settings that are off their defaults."""
    if learner is None:
        return ""
    fields = dataclasses.fields(learner) if dataclasses.is_dataclass(learner) else ()
    changed = {field.name for field in fields if getattr(learner, field.name) != field.default}
    if isinstance(learner, rl.Agent) and learner.gamma == 1:  # the releases' default
        changed.remove("gamma")
    settings = [f"{name}={getattr(learner, name)}".removesuffix(".0") for name in LEARNER_SETTINGS if name in changed]
    return f"{type(learner).__name__}({','.join(settings)})"


def _arrays(call):
    """The result's numbers, each with the learner that it belongs to, if any, and its field."""
    given = inspect.signature(call.function).bind(*call.args, **call.kwargs).arguments
    match result := call.result:
        case rl.Comparison():
            for summary in result.summaries:
                yield from _fields(summary.method, summary, "rmse", "moments.mean")
        case rl.AgentComparison():
            for training in result.trainings:
                yield from _fields(training.agent, training, "returns", "greedy_returns")
        case rl.Training():
            yield from _fields(result.agent, result, "returns", "q")
        case rl.TypicalRuns():
            for snapshots in result.snapshots:
                yield from _fields(snapshots.agent, snapshots, "q")
        case rl.Replay():
            for record in result.records:
                yield from _fields(record.method, record, "values")
        case rl.AlphaSweep():
            yield from _split(result.methods, "scores", result.scores, axis=1)
        case rl.AgentSweep():
            yield from _split(result.agents, "late", result.late, axis=1)
        case rl.ContestMap():
            scores = np.array([contest.scores for contest in result.contests])
            yield from _split(given["methods"], "scores", scores, axis=2)
        case rl.Worked():
            yield from _split(result.methods, "values", result.values, axis=0)
        case rl.Scene():
            yield from _fields(None, result, "episode.states", "episode.rewards")
        case rl.Chain():
            yield None, "true_values", result.true_values()
        case pd.DataFrame() if call.function is rl.forward_backward:
            yield from ((None, name, column) for name, column in result.select_dtypes("number").items())
        case np.ndarray():
            yield given.get("method"), "", result
        case _ if call.function in (rl.exact_moments, rl.target_moments):
            yield from _fields(given["method"], result, "mean", "variance")
        case _ if call.function is rl.targets:
            yield from _split(result.methods, "moments.mse", result.moments.mse, axis=0)
        case _ if call.function is rl.lambda_mix:
            yield from _fields(None, result, "returns", "weights", "lambda_return")


def _fields(learner, result, *names):
    return [(learner, name, attrgetter(name)(result)) for name in names]


def _split(learners, field, numbers, axis):
    return [(learner, field, own) for learner, own in zip(learners, np.moveaxis(numbers, axis, 0), strict=True)]
