"""The problems about deep reinforcement learning, in words. Each function is named after its problem."""

from rlcore.exercises import Problem
from rlcore.ui.views.practice.wording import Wording, result, row, total
from rlcore.words import operand, short


def gae_advantage(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"An episode goes A → B → C → end, and only its last step pays: **{n.reward}**. A critic values A, B and C at "
        f"**{row(n.values)}**. With γ = 1 and **λ = {n.lam:g}**, what is the GAE advantage of the first step?",
        "Find each step's TD error. Add them up, with each counting λ times as much as the one before.",
        [f"The TD errors are {row(n.errors)}.", f"Advantage = {total(n.errors, n.lam)} = {result(p.answer)}"],
    )


def semi_gradient_update(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"Two states share one weight: **V(A) = {n.here}w** and **V(B) = {n.there}w**, with **w = {n.weight}**. A step "
        f"from A pays **{n.reward}** and arrives in B. With **α = {n.alpha:g}** and γ = 1, what does semi-gradient "
        "TD(0) make w?",
        "w moves by α × the TD error × the gradient of V(A), which is the number that multiplies w there.",
        [
            f"TD error = {n.reward} + {n.there * n.weight} − {n.here * n.weight} = {short(n.error)}",
            f"w = {n.weight} + {n.alpha:g} × {operand(n.error)} × {n.here} = {result(p.answer)}",
        ],
    )
