"""The problems about returns and state values, in words. Each function is named after its problem."""

import rlcore as rl
from rlcore.exercises import Problem
from rlcore.ui.views.practice.wording import STATES, Wording, move, result, row, total
from rlcore.words import operand, short

_FAMILIES = {"monte_carlo": "Monte Carlo", "td": "TD", "dynamic_programming": "Dynamic programming"}
_DESCRIPTIONS = {
    "monte_carlo": (
        "plays a game to the end, then moves each position's value towards the final score",
        "averages the total reward that followed each state, and never uses another state's estimate",
        "learns nothing from an episode that is never finished",
    ),
    "td": (
        "moves a position's value towards the reward plus the next position's value, after every move it plays",
        "revises its forecast of arrival time at each junction, using its forecast at the next one",
        "learns from single sampled steps, even in a task that never ends",
    ),
    "dynamic_programming": (
        "averages over every possible next state, weighted by known probabilities",
        "computes values from the rules of the game, without playing it",
        "sweeps through all states with a model, and samples nothing",
    ),
}
_RULES = {
    "monte_carlo": rl.MonteCarlo(alpha=0.1).equation,
    "td": rl.NStepTD(n=1).equation,
    "dynamic_programming": r"V(s) \leftarrow \sum_{s', r} p(s', r \mid s)\,[\,r + \gamma V(s')\,]",
}
_REASONS = {
    "monte_carlo": "It samples, and it waits for the whole return: Monte Carlo.",
    "td": "It samples one step and then leans on an estimate: TD.",
    "dynamic_programming": "It uses a model in place of samples: dynamic programming.",
}
_TWO_QUESTIONS = "Ask two things. Does it sample or use a model? Does it lean on another estimate?"


def from_description(p: Problem) -> Wording:
    family = str(p.answer)
    question = f"A method {_DESCRIPTIONS[family][p.numbers.variant]}. Which is it?"
    return Wording(question, _TWO_QUESTIONS, [_REASONS[family]], _FAMILIES)


def from_rule(p: Problem) -> Wording:
    family = str(p.answer)
    return Wording(f"Whose update is this?\n\n$${_RULES[family]}$$", _TWO_QUESTIONS, [_REASONS[family]], _FAMILIES)


def plain_return(p: Problem) -> Wording:
    rewards = p.numbers.rewards
    question = f"An episode pays **{row(rewards)}** and ends. With no discount, what is the return G₀ from its start?"
    return Wording(
        question, "A return is the sum of all the rewards to come.", [f"G₀ = {total(rewards)} = {result(p.answer)}"]
    )


def discounted_return(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"An episode pays **{row(n.rewards)}** and ends. With **γ = {n.gamma:g}**, what is G₀?",
        "The first reward counts in full, the second is multiplied by γ, the third by γ².",
        [f"G₀ = {total(n.rewards, n.gamma)} = {result(p.answer)}"],
    )


def later_return(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"An episode pays **{row(n.rewards)}** and ends. With **γ = {n.gamma:g}**, what is G₁, the return from "
        "just after the first reward?",
        "Drop the first reward, and start the discounting afresh.",
        [f"G₁ = {total(n.rewards[1:], n.gamma)} = {result(p.answer)}"],
    )


def backward_return(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"The first reward is **{short(n.rewards[0])}**, and the return from the next state is "
        f"**G₁ = {short(n.returns[1])}**. With **γ = {n.gamma:g}**, what is G₀?",
        "Work backwards: G = R + γG′.",
        [f"G₀ = {short(n.rewards[0])} + {n.gamma:g} × {operand(n.returns[1])} = {result(p.answer)}"],
    )


def incremental_mean(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"After **{n.visits} visits**, a state's mean return is **{short(n.mean)}**. The next visit returns "
        f"**{short(n.g)}**. What is the new mean?",
        "V ← V + (G − V) / N, where N counts the new visit.",
        [f"N = {n.visits} + 1 = {n.visits + 1}", f"V = {move(n.mean, f'1/{n.visits + 1}', short(n.g), p.answer)}"],
    )


def td_update(p: Problem) -> Wording:
    n = p.numbers
    arrival = "B, which is terminal, though the table was filled in with" if n.ends else "B, with"
    target = f"{short(n.reward)} + {n.gamma:g} × {0 if n.ends else n.next_value}"
    return Wording(
        f"**V(A) = {n.value}**. A step from A pays **{short(n.reward)}** and arrives in {arrival} "
        f"**V(B) = {n.next_value}**. With **α = {n.alpha:g}** and **γ = {n.gamma:g}**, what does TD(0) make V(A)?",
        "The target is R + γV(next). Think about what the next state is really worth.",
        [*["A terminal state is worth 0."] * n.ends, f"V(A) = {move(n.value, f'{n.alpha:g}', target, p.answer)}"],
    )


def first_or_every(p: Problem) -> Wording:
    n = p.numbers
    states, rewards = n.episode.states, n.episode.rewards
    path = ", ".join(f"{STATES[state]}, {short(reward)}" for state, reward in zip(states, rewards, strict=True))
    visits = [t for t, state in enumerate(states) if state == 0]
    steps = [f"Visit {k + 1} to A: G = {total(rewards[t:])} = {short(n.returns[k])}" for k, t in enumerate(visits)]
    used = n.returns[:1] if n.visits == "first" else n.returns
    return Wording(
        f"One episode, as state, reward, state, reward: **{path}**. With γ = 1, what is V(A) by "
        f"**{n.visits}-visit** Monte Carlo?",
        "Find the return that follows each visit to A. Then decide which of them count.",
        [*steps, f"{n.visits.capitalize()}-visit: V(A) = ({total(used)}) / {len(used)} = {result(p.answer)}"],
    )


def noisy_return(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"From state A, a fair coin decides whether the return is **{short(n.low)}** or **{n.high}**. You see one "
        "episode and take its return as V(A). What is true of that estimate?",
        "Compare its average over many tries with the true value. Then compare a single try.",
        [
            f"The true value is the mean return: v(A) = ({total([n.low, n.high])}) / 2 = {short(n.value)}",
            f"So a return is right on average, yet each one is {short(n.high - n.value)} away: unbiased and noisy.",
        ],
        {
            "unbiased_noisy": "It is right on average, but always far off",
            "biased": "It is biased, since it never equals the true value",
            "exact": "It is exact, since the return really happened",
        },
    )


def n_step_target(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"The next rewards are **{row(n.rewards)}**, and the state reached after {n.n} steps has "
        f"**V = {short(n.value)}**. With **γ = {n.gamma:g}**, what is the **{n.n}-step** target?",
        "Take n rewards, then let the estimate stand in for all the rest.",
        [f"Target = {total([*n.rewards[: n.n], n.value], n.gamma)} = {result(p.answer)}"],
    )


def running_mean(p: Problem) -> Wording:
    n = p.numbers
    olds = [0, *n.means]
    return Wording(
        f"Four episodes give a state the returns **{row(n.returns)}**. V starts at 0 and is updated after each with "
        "step size 1/N. Where does it end?",
        "Step by 1, then 1/2, 1/3 and 1/4. Is there a shorter way to the same number?",
        [
            *(f"V = {move(olds[k], f'1/{k + 1}', short(g), n.means[k])}" for k, g in enumerate(n.returns)),
            f"That is the plain average: V = ({total(n.returns)}) / 4 = {result(p.answer)}",
        ],
    )


def lambda_return(p: Problem) -> Wording:
    n = p.numbers
    terms = [[*n.rewards[:k], *n.values[k : k + 1]] for k in (1, 2, 3)]
    weights = (1 - n.lam, (1 - n.lam) * n.lam, n.lam**2)
    mix = " + ".join(f"{short(weight)} × {operand(g)}" for weight, g in zip(weights, n.returns, strict=True))
    return Wording(
        f"An episode goes A → B → C → end and pays **{row(n.rewards)}**. **V(B) = {short(n.values[1])}** and "
        f"**V(C) = {short(n.values[2])}**. With γ = 1 and **λ = {n.lam:g}**, what is the λ-return from A?",
        "Find the three n-step returns. Their weights are 1 − λ, (1 − λ)λ and whatever is left.",
        [
            *(f"{k + 1}-step return = {total(terms[k])} = {short(g)}" for k, g in enumerate(n.returns)),
            f"λ-return = {mix} = {result(p.answer)}",
        ],
    )


def trace_after_revisit(p: Problem) -> Wording:
    n = p.numbers
    steps = []
    for state, before, after in zip(n.states, [0, *n.traces], n.traces, strict=False):
        faded = f"{n.lam:g} × {short(before)}"
        working = faded if state else f"{faded} + 1" if n.kind == "accumulating" else "1"
        steps.append(f"In {STATES[state]}: z(A) = {working}" + f" = {short(after)}" * (working != "1"))
    return Wording(
        f"An episode visits **{' → '.join(STATES[state] for state in n.states)}**. With γ = 1, **λ = {n.lam:g}** and "
        f"**{n.kind}** traces, what is A's trace during the update from the last of these states?",
        "At each step all traces fade by γλ. Then the visited state's trace rises.",
        steps,
    )
