"""The problems about learning from another policy, in words. Each function is named after its problem."""

from rlcore.exercises import Problem
from rlcore.ui.views.practice.wording import Wording, result, row
from rlcore.words import listed, operand, short


def episode_ratio(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"We study a policy that steps right with chance **{n.policy:g}**, and otherwise left. The episodes "
        f"come from one that steps right with chance **{n.behaviour:g}**. One went **{listed(n.steps)}**. "
        "What is the ratio ρ for its return?",
        "Each step's ratio is its chance under the policy that we want, over its chance under the one followed.",
        [
            "The steps' ratios multiply.",
            f"ρ = {' × '.join(f'({short(own)} / {short(other)})' for own, other in n.chances)} = {result(p.answer)}",
        ],
    )


def weighted_estimate(p: Problem) -> Wording:
    n = p.numbers
    products = " + ".join(f"{short(ratio)} × {operand(g)}" for ratio, g in zip(n.ratios, n.returns, strict=True))
    return Wording(
        f"Three episodes from another policy gave returns **{row(n.returns)}**, with ratios **ρ = {row(n.ratios)}**. "
        "What does **weighted** importance sampling estimate?",
        "It is an average of the returns, in which each counts ρ times.",
        [f"V = ({products}) / ({' + '.join(map(short, n.ratios))}) = {result(p.answer)}"],
    )


def double_q_target(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"A move pays **{short(n.reward)}** and arrives where the two actions have **Q₁ = {row(n.first)}** and "
        f"**Q₂ = {row(n.second)}**. With γ = 1, Double Q-learning updates **Q₁**. What is its target?",
        "One table picks the action, and the other says what it is worth.",
        [
            f"Q₁ picks the {('first', 'second')[n.picked]} action, which Q₂ values at {short(n.second[n.picked])}.",
            f"Target = {short(n.reward)} + {operand(n.second[n.picked])} = {result(p.answer)}",
        ],
    )
