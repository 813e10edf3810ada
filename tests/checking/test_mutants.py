"""`check` fails a small mechanical change to a right function exactly when the change alters its results.

A seeded sample is tried. `MUTANTS=10000 pytest -s` tries them all, and prints the counts.
"""

import ast
import inspect
import os
import random
import warnings
from collections import Counter

import numpy as np
import pytest

import rlcore as rl
from tests.checking.homework import RIGHT

SAMPLE = int(os.environ.get("MUTANTS", 10))
OPERATORS = ast.Add, ast.Sub, ast.Mult, ast.Div
COMPARISONS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq, ast.In, ast.NotIn
WRAPPERS = "-({})", "abs({})", "int({})", "round({}, 2)", "max({}, 0)", "min({}, 10)", "({}) or 1", "({}) + 1"
CALLS = {"max": ["min", "sum", "np.mean"], "min": ["max"], "sum": ["max"], "reversed": ["list"]}


def changes(node, names):
    """Source to stand in the node's place."""
    source = ast.unparse(node)
    match node:
        case ast.BinOp(left, _, right):
            yield from (ast.unparse(ast.BinOp(left, kind(), right)) for kind in OPERATORS)
            yield from map(ast.unparse, (left, right, ast.BinOp(right, node.op, left)))
        case ast.Compare(left, _, others):
            yield from (ast.unparse(ast.Compare(left, [kind()], others)) for kind in COMPARISONS)
            yield from ("True", "False")
        case ast.Constant(int() | float() as value):
            yield from map(str, (value + 1, value - 1, value / 2))
        case ast.Name(name, ast.Load()):
            yield from [*names, "0", "1", "0.1", "0.5", "0.9"] if name in names else CALLS.get(name, ())
        case ast.AugAssign(target, _, value):
            yield from (ast.unparse(ast.AugAssign(target, kind(), value)) for kind in OPERATORS)
            yield f"{ast.unparse(target)} = {ast.unparse(value)}"
            yield f"{ast.unparse(target)} = {ast.unparse(ast.BinOp(target, node.op, value))}"
    if isinstance(node, ast.BinOp | ast.Name | ast.Subscript) and isinstance(
        getattr(node, "ctx", ast.Load()), ast.Load
    ):
        yield from (wrapper.format(source) for wrapper in WRAPPERS)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield from ("pass", f"{source}; {source}", f"{source}; break")
        yield from (f"if {name}: {source}" for name in names)


def mutants(function):
    source = inspect.getsource(function)
    tree, lines, found = ast.parse(source), source.splitlines(), set()
    names = sorted(function.__code__.co_varnames + function.__code__.co_cellvars)
    for node in ast.walk(tree):
        for change in changes(node, names) if isinstance(node, ast.expr | ast.stmt) else ():
            row, change = node.lineno - 1, f"({change})" if isinstance(node, ast.expr) else change
            line = lines[row][: node.col_offset] + change + lines[row][node.end_col_offset :]
            try:
                mutant = ast.unparse(ast.parse("\n".join([*lines[:row], line, *lines[row + 1 :]])))
                compile(mutant, "mutant", "exec")
            except SyntaxError:
                continue
            found.add(mutant)
    return sorted(found - {ast.unparse(tree)})


def random_runs(has_actions):
    """These share no code with the check's own cases."""
    rng = np.random.default_rng(2)
    for run in range(150):
        states, actions, decimals = rng.integers(1, 16), rng.integers(2, 7), rng.choice([0, 9])
        table = rng.normal(0, rng.choice([1, 1, 30]), (states + 1, actions) if has_actions else states + 1).round(
            decimals
        )
        table[-1], episodes = 0, []
        for length in rng.integers(1, 20, size=20 if run % 25 == 24 else 3):
            path = [*rng.integers(states, size=length).tolist(), int(states)]
            taken, paid = rng.integers(actions, size=length), rng.normal(0, rng.choice([1, 10]), length).round(decimals)
            done = [False] * (length - 1) + [True]
            episodes.append(list(zip(path[:-1], taken.tolist(), paid.tolist(), path[1:], done, strict=True)))
        # Round settings let a value land on exactly 0, and reach the ends of their ranges.
        alpha, gamma, power = (rng.random(3) if decimals else rng.choice([0.5, 1], 3)).tolist()
        lam, epsilon = (rng.random(2) if decimals else rng.choice([0, 0.5, 1], 2)).tolist()
        settings = {"alpha": alpha, "gamma": gamma, "lam": lam, "epsilon": epsilon, "power": power}
        yield table, episodes, settings | {"n": int(rng.integers(1, 7))}


def result(function, table, episodes, settings):
    table, offered = table.copy(), settings | {"counts": np.zeros(table.shape)}
    asked = {name: offered[name] for name in list(inspect.signature(function).parameters)[2:]}
    for steps in episodes:
        function(table, list(steps), **asked)
    return table


def effect(mutant, runs, right):
    try:
        same = all(np.allclose(result(mutant, *run), each, 1e-7, 1e-7) for run, each in zip(runs, right, strict=True))
    except Exception:
        return "raises"
    return "same" if same else "differs"


@pytest.mark.parametrize(("function", "method"), RIGHT, ids=[function.__name__ for function, _ in RIGHT])
def test_a_mutant_fails_exactly_when_it_alters_the_results(function, method):
    assert rl.check(function, method).passed
    runs = list(random_runs(isinstance(method, rl.Agent)))
    right, counts, misjudged = [result(function, *run) for run in runs], Counter(), []
    with warnings.catch_warnings(action="ignore"):
        sources = mutants(function)
        random.Random(0).shuffle(sources)
        for source in sources:
            exec(source, scope := {"np": np})
            found = effect(mutant := scope[function.__name__], runs, right)
            counts[found] += 1
            if rl.check(mutant, method).passed != (found == "same"):
                misjudged.append(f"{found}:\n{source}")
            if counts["differs"] == SAMPLE:
                break
    print(function.__name__, dict(counts))
    assert counts["differs"] >= min(SAMPLE, 100)
    assert not misjudged, "\n\n".join(misjudged)
