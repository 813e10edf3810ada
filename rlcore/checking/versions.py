"""The methods as students write them, right and wrong, with a switch for each known departure.

These only name a mistake and show the working. Whether a function is right is decided by the lab's own rule.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from rlcore.arrays import Floats
from rlcore.checking.cases import Case, Step

Ahead = Literal["taken", "best", "expected", "others", "each tie", "mean", "same", "argmax", "above 0", "here", "table"]
Terms = list[tuple[float, float]]  # a target, as weights and what they multiply


@dataclass(frozen=True)
class Version:
    """With `trace` it is TD(λ), with only `lam` the λ-return, and otherwise a return of `n` rewards."""

    n: float = 1
    lam: float | None = None
    trace: Literal["accumulating", "replacing", "true-online", "dutch", "none"] | None = None
    ahead: Ahead = "taken"
    epsilon: float = 0.0
    visits: Literal["every", "first", "last"] = "every"
    backwards: bool = False
    frozen: Literal["nothing", "targets", "all"] = "nothing"  # what is read from the table as it was at first
    move: Literal["towards", "adds", "away", "swapped", "sets", "discounts old"] = "towards"
    alpha: float | None = None  # in place of the argument
    gamma: float | None = None
    reward_gamma: Literal["right", "none", "too high", "from start"] = "right"
    ahead_gamma: Literal["right", "none", "too high", "too low", "once", "zero"] = "right"
    rewards: Literal["right", "one short", "from step 0", "so far"] = "right"  # which ones are summed
    extra_rewards: int = 0
    extra_reach: int = 0  # of the state that it bootstraps from
    steps_left_out: int = 0  # at the end
    first_step: int = 0
    most_steps: int | None = None
    weights: Literal["right", "no rest", "too high", "unscaled"] = "right"  # of the λ-return
    fading: Literal["γλ", "λ", "γ", "early"] = "γλ"


def run(version: Version, case: Case, working: list[str] | None = None) -> Floats:
    """The table after the episode. Each update's arithmetic is added to `working`."""
    alpha = case.alpha if version.alpha is None else version.alpha
    case = replace(case, alpha=alpha, gamma=case.gamma if version.gamma is None else version.gamma)
    return (_with_traces if version.trace else _towards_targets)(version, case, working)


def _times(version: Version, case: Case) -> range:
    """The steps that get an update."""
    return range(version.first_step, len(case.steps) - version.steps_left_out)[: version.most_steps]


def _towards_targets(version: Version, case: Case, working: list[str] | None) -> Floats:
    table, alpha, times = case.table.copy(), case.alpha, _times(version, case)
    keys = [(step.state, step.action)[: table.ndim] for step in case.steps]
    for t in reversed(times) if version.backwards else times:
        key = keys[t]
        if key in {"every": [], "first": keys[:t], "last": keys[t + 1 :]}[version.visits]:
            continue
        known = table if version.frozen == "nothing" else case.table
        terms = _n_step(version, case, known, t, version.n) if version.lam is None else _mixed(version, case, known, t)
        target, old = _total(terms), table[key]
        error = target - (case.table[key] if version.frozen == "all" else old)
        moves = {
            "towards": alpha * error,
            "adds": alpha * target,
            "away": -alpha * error,
            "swapped": (1 - alpha) * error,
            "sets": alpha * error - old,
            "discounts old": alpha * (target - case.gamma * old),
        }
        table[key] += moves[version.move]
        if working is not None:
            move = f"{number(old)} + {number(alpha)} × ({number(target)} − {_operand(old)})"
            working.append(f"target = {_sum(terms)}, so {entry(key)} ← {move} = {number(table[key])}")
    return table


def _n_step(version: Version, case: Case, known: Floats, t: int, n: float) -> Terms:
    steps, gamma = case.steps, case.gamma
    stop = int(min(t + n + version.extra_rewards, len(steps)))
    summed = {"one short": steps[t : stop - 1], "from step 0": steps, "so far": steps[t::-1]}
    rewards = [step.reward for step in summed.get(version.rewards, steps[t:stop])]
    first = {"too high": 1, "from start": t}.get(version.reward_gamma, 0)
    terms = [(1.0 if version.reward_gamma == "none" else gamma ** (first + k), r) for k, r in enumerate(rewards)]
    end = t + n + version.extra_reach
    if version.ahead in ("here", "table"):  # neither is 0 after the last step
        terms += [(gamma, (known if version.ahead == "table" else known[steps[t].state]).max())]
    elif end < len(steps) and version.ahead_gamma != "zero":
        power = {"none": 0, "too high": n + 1, "too low": n - 1, "once": 1}.get(version.ahead_gamma, n)
        terms += [(gamma**power, _ahead(version, known, steps[t], steps[int(end)]))]
    return terms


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


def _mixed(version: Version, case: Case, known: Floats, t: int) -> Terms:
    """The λ-return, as weights on the 1-step return, the 2-step return, and so on to the whole return."""
    lam, left = version.lam or 0.0, len(case.steps) - t
    share = {"too high": (1 - lam) * lam, "unscaled": 1.0}.get(version.weights, 1 - lam)
    rest = {"no rest": 1 - lam, "too high": lam}.get(version.weights, 1.0)
    weights = [lam ** (n - 1) * (share if n < left else rest) for n in range(1, left + 1)]
    return [(weight, _total(_n_step(version, case, known, t, n))) for n, weight in enumerate(weights, 1)]


def _with_traces(version: Version, case: Case, working: list[str] | None) -> Floats:
    V, z, alpha, gamma, lam, v_old = case.table.copy(), 0 * case.table, case.alpha, case.gamma, version.lam or 0.0, 0.0
    fade = 0.0 if version.trace == "none" else {"λ": lam, "γ": gamma}.get(version.fading, gamma * lam)
    for t in _times(version, case):
        s, s_next = case.steps[t].state, case.steps[t].next_state
        known, before = V if version.frozen == "nothing" else case.table, V.copy()
        terms, value, ahead = _n_step(version, case, known, t, 1), known[s], V[s_next]
        delta, drift = _total(terms) - value, value - v_old if version.trace == "true-online" else 0.0
        z[s] += {"replacing": 1 - z[s], "accumulating": 1, "none": 1}.get(str(version.trace), 1 - alpha * z[s])
        sign, faded = -1 if version.move == "away" else 1, fade if version.fading == "early" else 1
        V += sign * alpha * (delta + drift) * z * faded
        V[s] -= alpha * drift
        if working is not None:
            working.append(f"δ = {_sum([*terms, (-1, value)])}")
            for state in z.nonzero()[0].tolist():
                move = f"{number(before[state])} + {number(alpha)} × {_operand(delta)} × {number(z[state])}"
                if not math.isclose(extra := alpha * drift * (z[state] - (state == s)), 0, abs_tol=1e-12):
                    move += f" + {_operand(extra)} [which is α (V({s}) − V_old)(z − x)]"
                working.append(f"  z({state}) = {number(z[state])}, so V({state}) ← {move} = {number(V[state])}")
        z, v_old = fade * z, ahead
    return V


def formula(version: Version, case: Case) -> str:
    """What the numbers in a right version's working stand for."""
    if version.trace:
        return "δ = R + γ V(S′) − V(S), and each state moves by α δ z"
    if version.lam is not None:
        return "target = (1 − λ) × the 1-step return + (1 − λ) λ × the 2-step return + … + the rest × the whole return"
    if case.table.ndim == 2:
        expected = "[(1 − ε) max Q(S′, ·) + ε mean Q(S′, ·)]"
        return "target = R + γ " + {"taken": "Q(S′, A′)", "best": "max Q(S′, ·)"}.get(version.ahead, expected)
    if version.n == 1:
        return "target = R + γ V(S′)"
    return "target = R₁ + γ R₂ + …" + ("" if math.isinf(version.n) else " + γⁿ V(the state n steps on)")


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
