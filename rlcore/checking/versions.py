"""The methods as students write them, right and wrong, with a switch for each known departure.

These only name a mistake and show the working. Whether a function is right is decided by the lab's own rule.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rlcore.arrays import Floats
from rlcore.checking.cases import Case, Step

Ahead = Literal["taken", "best", "expected", "others", "each tie", "mean", "same", "argmax", "above 0", "here", "table"]
Move = Literal[
    "towards", "adds", "away", "plus old", "swapped", "sets", "discounts old", "scales target", "scales reward"
]
Terms = list[tuple[float, float]]  # a target, as weights and what they multiply


class Version(NamedTuple):
    """With `trace` it is TD(λ), with only `lam` the λ-return, and otherwise a return of `n` rewards."""

    # The settings. They are the case's, unless a departure has written its own in.
    alpha: float | None = None  # None is the sample average
    gamma: float = 1.0
    n: float = 1
    lam: float | None = None
    epsilon: float = 0.0
    power: float = 0.0

    trace: Literal["accumulating", "replacing", "true-online", "dutch", "none"] | None = None
    ahead: Ahead = "taken"
    visits: Literal["every", "first", "last"] = "every"
    visit_to: Literal["entry", "state", "pair"] = "entry"  # what a first visit is the first visit to
    counting: Literal["right", "each episode", "every visit", "one ahead"] = "right"
    backwards: bool = False
    frozen: Literal["nothing", "targets", "all"] = "nothing"  # what is read from the table as it was at first
    move: Move = "towards"
    crossed: bool = False  # α and γ in each other's place
    reward_gamma: Literal["right", "none", "too high", "from start"] = "right"
    ahead_gamma: Literal["right", "none", "too high", "too low", "once", "zero", "negative"] = "right"
    rewards: Literal["right", "one short", "from step 0", "so far"] = "right"  # which ones are summed
    paid: Literal["right", "negated", "whole", "not last"] = "right"  # what is made of each
    extra_n: int = 0
    extra_rewards: int = 0
    extra_reach: int = 0  # of the state that it bootstraps from
    steps_left_out: Literal["none", "last", "n - 1", "n"] = "none"  # at the end
    first_step: int = 0
    most_steps: int | None = None
    needs_reward: bool = False  # to make an update
    finds_by_value: bool = False  # a step's time, so that it takes the first step that is equal
    weights: Literal["right", "no rest", "too high", "unscaled"] = "right"  # of the λ-return
    fading: Literal["γλ", "λ", "γ", "early"] = "γλ"
    moves_all: bool = True  # the states that have a trace


def run(right: Version, case: Case, working: list[str] | None = None, **switches: Any) -> Floats:
    """The table after the case's episodes. Each update's arithmetic is added to `working`."""
    version = right._replace(**{**case.settings, **switches})
    if version.crossed:
        version = version._replace(alpha=version.gamma, gamma=version.alpha or 0.0)
    table, counts = case.table.copy(), Counter[tuple[int, ...]]()
    for steps in case.episodes:
        if version.counting == "each episode":
            counts.clear()
        if version.trace:
            _with_traces(version, table, steps, working)
        else:
            _towards_targets(version, table, steps, counts, working)
    return table


def _times(version: Version, steps: Sequence[Step]) -> list[int]:
    """The steps that get an update, in order."""
    left_out = {"none": 0, "last": 1, "n - 1": version.n - 1, "n": version.n}[version.steps_left_out]
    times = range(version.first_step, len(steps) - int(left_out))[: version.most_steps]
    return [t for t in (times[::-1] if version.backwards else times) if steps[t].reward or not version.needs_reward]


def _towards_targets(
    version: Version, table: Floats, steps: Sequence[Step], counts: Counter[tuple[int, ...]], working: list[str] | None
) -> None:
    at_first = table.copy()
    known = table if version.frozen == "nothing" else at_first
    visited = [step[: {"entry": table.ndim, "state": 1, "pair": 2}[version.visit_to]] for step in steps]
    for t in _times(version, steps):
        key = (steps[t].state, steps[t].action)[: table.ndim]
        t = steps.index(steps[t]) if version.finds_by_value else t
        is_skipped = visited[t] in {"every": [], "first": visited[:t], "last": visited[t + 1 :]}[version.visits]
        counts[key] += not is_skipped or version.counting == "every visit"
        if is_skipped:
            continue
        if version.lam is None:
            terms = _n_step(version, steps, known, t, version.n + version.extra_n)
        else:
            terms = _mixed(version, steps, known, t)
        count, old = counts[key] + (version.counting == "one ahead"), table[key]
        alpha = 1 / count if version.alpha is None else version.alpha / count**version.power
        table[key] += _change(version, alpha, terms, at_first[key] if version.frozen == "all" else old)
        if working is not None:
            step_size = f"1/{count}" if version.alpha is None else number(alpha)
            move = f"{number(old)} + {step_size} × ({number(_total(terms))} − {_operand(old)})"
            working.append(f"target = {_sum(terms)}, so {entry(key)} ← {move} = {number(table[key])}")


def _change(version: Version, alpha: float, terms: Terms, old: float) -> float:
    target = _total(terms)
    return {
        "towards": alpha * (target - old),
        "adds": alpha * target,
        "away": alpha * (old - target),
        "plus old": alpha * (target + old),
        "swapped": (1 - alpha) * (target - old),
        "sets": alpha * (target - old) - old,
        "discounts old": alpha * (target - version.gamma * old),
        "scales target": alpha * target - old,
        "scales reward": alpha * _total(terms[:1]) + _total(terms[1:]) - old,
    }[version.move]


def _n_step(version: Version, steps: Sequence[Step], known: Floats, t: int, n: float) -> Terms:
    gamma, stop = version.gamma, int(min(t + n + version.extra_rewards, len(steps)))
    summed = {"one short": steps[t : stop - 1], "from step 0": steps, "so far": steps[t::-1]}
    rewards = [_paid(version, step) for step in summed.get(version.rewards, steps[t:stop])]
    first = {"too high": 1, "from start": t}.get(version.reward_gamma, 0)
    terms = [(1.0 if version.reward_gamma == "none" else gamma ** (first + k), r) for k, r in enumerate(rewards)]
    end = t + n + version.extra_reach
    if version.ahead in ("here", "table"):  # neither is 0 after the last step
        terms += [(gamma, (known if version.ahead == "table" else known[steps[t].state]).max())]
    elif end < len(steps) and version.ahead_gamma != "zero":
        power = {"none": 0, "too high": n + 1, "too low": max(n - 1, 0), "once": 1}.get(version.ahead_gamma, n)
        sign = -1 if version.ahead_gamma == "negative" else 1
        terms += [(sign * gamma**power, _ahead(version, known, steps[t], steps[int(end)]))]
    return terms


def _paid(version: Version, step: Step) -> float:
    match version.paid:
        case "negated":
            return -step.reward
        case "whole":
            return int(step.reward)
        case "not last" if step.done:
            return 0.0
    return step.reward


def _ahead(version: Version, known: Floats, step: Step, later: Step) -> float:
    row, epsilon = known[later.state], version.epsilon
    if known.ndim == 1:
        return row
    best, others = row.max(), (row.sum() - row.max()) / (len(row) - 1)
    return {
        "taken": row[later.action],
        "best": best,
        "expected": (1 - epsilon) * best + epsilon * row.mean(),
        "others": (1 - epsilon) * best + epsilon * others,
        "each tie": (1 - epsilon) * row[row == best].sum() + epsilon * row.mean(),
        "mean": row.mean(),
        "same": row[step.action],
        "argmax": row.argmax(),
        "above 0": max(best, 0.0),
    }[version.ahead]


def _mixed(version: Version, steps: Sequence[Step], known: Floats, t: int) -> Terms:
    """The λ-return, as weights on the 1-step return, the 2-step return, and so on to the whole return."""
    lam, left = version.lam or 0.0, len(steps) - t
    share = {"too high": (1 - lam) * lam, "unscaled": 1.0}.get(version.weights, 1 - lam)
    rest = {"no rest": 1 - lam, "too high": lam}.get(version.weights, 1.0)
    weights = [lam ** (n - 1) * (share if n < left else rest) for n in range(1, left + 1)]
    return [(weight, _total(_n_step(version, steps, known, t, n))) for n, weight in enumerate(weights, 1)]


def _with_traces(version: Version, V: Floats, steps: Sequence[Step], working: list[str] | None) -> None:
    z, alpha, gamma, lam, v_old = 0 * V, version.alpha or 0.0, version.gamma, version.lam or 0.0, 0.0
    fade = 0.0 if version.trace == "none" else {"λ": lam, "γ": gamma}.get(version.fading, gamma * lam)
    known = V if version.frozen == "nothing" else V.copy()
    for t in _times(version, steps):
        s, before = steps[t].state, V.copy()
        terms, value, ahead = _n_step(version, steps, known, t, 1), known[s], V[steps[t].next_state]
        delta, drift = _total(terms) - value, value - v_old if version.trace == "true-online" else 0.0
        z[s] += {"replacing": 1 - z[s], "accumulating": 1, "none": 1}.get(str(version.trace), 1 - alpha * z[s])
        moved, faded = slice(None) if version.moves_all else s, fade if version.fading == "early" else 1
        V[moved] += (_change(version, alpha, terms, value) + alpha * drift) * z[moved] * faded
        V[s] -= alpha * drift
        if working is not None:
            working.append(f"δ = {_sum([*terms, (-1, value)])}")
            for state in z.nonzero()[0].tolist():
                move = f"{number(before[state])} + {number(alpha)} × {_operand(delta)} × {number(z[state])}"
                if not math.isclose(extra := alpha * drift * (z[state] - (state == s)), 0, abs_tol=1e-12):
                    move += f" + {_operand(extra)} [which is α (V({s}) − V_old)(z − x)]"
                working.append(f"  z({state}) = {number(z[state])}, so V({state}) ← {move} = {number(V[state])}")
        z, v_old = fade * z, ahead


def formula(right: Version, case: Case) -> str:
    """What the numbers in a right version's working stand for."""
    version = right._replace(**case.settings)
    if version.trace:
        return "δ = R + γ V(S′) − V(S), and each state moves by α δ z"
    if version.lam is not None:
        return "target = (1 − λ) × the 1-step return + (1 − λ) λ × the 2-step return + … + the rest × the whole return"
    if version.n > 1:
        target = "R₁ + γ R₂ + …" + ("" if math.isinf(version.n) else " + γⁿ V(the state n steps on)")
    elif case.table.ndim == 2:
        expected = "[(1 − ε) max Q(S′, ·) + ε mean Q(S′, ·)]"
        target = "R + γ " + {"taken": "Q(S′, A′)", "best": "max Q(S′, ·)"}.get(version.ahead, expected)
    else:
        target = "R + γ V(S′)"
    step_size = "1/N" if version.alpha is None else f"α / N^{version.power:g}" if version.power else ""
    return f"target = {target}" + (f", and a step of {step_size} at an entry's Nth update" if step_size else "")


def _total(terms: Terms) -> float:
    return sum(weight * value for weight, value in terms)


def _sum(terms: Terms) -> str:
    parts = [
        ("− " if w < 0 else "+ ") + ("" if abs(w) == 1 else f"{number(abs(w))} × ") + _operand(v) for w, v in terms
    ]
    total = number(_total(terms))
    return total if len(terms) == 1 and terms[0][0] == 1 else f"{' '.join(shortened(parts, '+ …'))[2:]} = {total}"


def _operand(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def number(value: Any) -> str:
    return f"{value + 0.0:.7g}".replace("-", "−")


def entry(key: tuple[int, ...]) -> str:
    return f"{'V' if len(key) == 1 else 'Q'}({', '.join(map(str, key))})"


def shortened(items: list[str], gap: str = "…", most: int = 12) -> list[str]:
    return items if len(items) <= most else [*items[: most // 2], gap, *items[-2:]]
