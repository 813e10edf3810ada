"""The problems about action values and policies, in words. Each function is named after its problem."""

from rlcore.exercises import Problem
from rlcore.ui.views.practice.wording import Wording, move, result, row, total
from rlcore.words import count, operand, short


def why_q(p: Problem) -> Wording:
    low, high = p.numbers.values
    return Wording(
        f"An agent has learned **V(B) = {low}** and **V(C) = {high}** exactly. It stands in A, can press one of two "
        "buttons, and has no model of the world. Which should it press?",
        "What would it have to know to get from a button to a state?",
        [
            "To use V, it must know where each button leads and what it pays on the way. That is a model.",
            "Q(A, button) has that built in, so the agent can simply take the highest.",
        ],
        {
            "needs_model": "It cannot tell from V. It needs Q, or a model",
            "go_to_best": f"The second, because {high} is more than {low}",
            "v_is_biased": "It cannot tell, because V is always biased",
        },
    )


def _path_return(p: Problem) -> str:
    n = p.numbers
    return f"G = {total(n.rewards[n.step :])} = {short(n.returns[n.step])}"


def path_return(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        "Each arrow shows its move's reward. With γ = 1, what is the return of the **thick arrow**, "
        f"move {n.step + 1}?",
        "Add that move's reward and all those after it.",
        [f"Working back from the goal, the moves' returns are {row(n.returns[::-1])}.", _path_return(p)],
    )


def path_update(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"Each arrow shows its move's reward. The **thick arrow**, move {n.step + 1}, has **Q = {short(n.q)}**. "
        f"With γ = 1 and **α = {n.alpha:g}**, what does Monte Carlo control make its Q after this episode?",
        "First find that move's return. Then Q ← Q + α(G − Q).",
        [_path_return(p), f"Q = {move(n.q, f'{n.alpha:g}', short(n.returns[n.step]), p.answer)}"],
    )


def action_probability(p: Problem) -> Wording:
    n = p.numbers
    share = f"{n.epsilon:g} / {len(n.q) - (not n.over_all)}"
    working = f"1 − {n.epsilon:g}" + f" + {share}" * n.over_all if n.greedy else share
    return Wording(
        f"The actions have **Q = {row(n.q)}** and **ε = {n.epsilon:g}**. Here ε is spread over "
        f"**{'all the actions, the greedy one too' if n.over_all else 'the non-greedy actions only'}**. "
        f"What is the probability of the action with Q = {short(n.q[n.action])}?",
        "The greedy action gets 1 − ε. Then share out ε as the problem says.",
        [f"That action is {'greedy' if n.greedy else 'not greedy'}.", f"Probability = {working} = {result(p.answer)}"],
    )


def sarsa_or_q_learning(p: Problem) -> Wording:
    n = p.numbers
    name, uses, value = (
        ("SARSA", "action taken", n.q[n.taken]) if n.is_sarsa else ("Q-learning", "best action", max(n.q))
    )
    return Wording(
        f"A move pays **{short(n.reward)}** and arrives where **Q = {row(n.q)}**. The agent explores, and next takes "
        f"the action with Q = {short(n.q[n.taken])}. With **γ = {n.gamma:g}**, what is **{name}**'s target?",
        "One of them learns about what it really does, and the other about the greedy policy.",
        [
            f"{name} uses the {uses}.",
            f"Target = {short(n.reward)} + {n.gamma:g} × {operand(value)} = {result(p.answer)}",
        ],
    )


def greedy_after_update(p: Problem) -> Wording:
    n = p.numbers
    flips = n.after > n.rival
    return Wording(
        f"**Q(left) = {short(n.rival)}**, and **Q(right) = {short(n.behind)}** after {count(n.visits, 'visit')}. Right "
        f"is tried again and returns **{short(n.g)}**, and Q is the average return. With **ε = {n.epsilon:g}** spread "
        "over both actions, what is the probability of right now?",
        "Update Q(right) first. Then see which action is greedy.",
        [
            f"Before, left is greedy, so P(right) = {n.epsilon:g} / 2 = {short(n.before)}",
            f"Q(right) = {move(n.behind, f'1/{n.visits + 1}', short(n.g), n.after)}",
            "That passes Q(left), so the greedy action flips." if flips else "Left is still greedy.",
            f"P(right) = {f'1 − {n.epsilon:g} + ' * flips}{n.epsilon:g} / 2 = {result(p.answer)}",
        ],
    )


def lock_in(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"Left usually returns **{short(n.best)}**, but its one try so far returned **{short(n.unlucky)}**. "
        f"Right always returns **{short(n.steady)}**, and has been tried. With **ε = 0**, what does Monte Carlo "
        "control do from now on?",
        "Q(left) can change only if left is taken.",
        [
            f"Q(left) is {short(n.unlucky)} and Q(right) is {short(n.steady)}, so right is greedy.",
            f"With no exploration, left is never tried again. That loses {n.best - n.steady} an episode for ever.",
        ],
        {
            "never_retried": "It goes right for ever",
            "averages_out": "It finds left in the end, as the averages settle",
            "alternates": "It alternates between the two",
        },
    )


def fixed_epsilon(p: Problem) -> Wording:
    n = p.numbers
    return Wording(
        f"An agent with four actions keeps **ε = {n.epsilon:g}** for ever. What does that guarantee?",
        "Think of what it keeps doing even after it knows the best action.",
        [
            f"At each visit, every action has at least this chance: P = {n.epsilon:g} / 4 = {short(n.least)}",
            "So no action is written off. But random moves keep costing: it earns at most the best ε-greedy return.",
        ],
        {
            "keeps_trying": "Every action keeps being tried in the states that it visits",
            "earns_optimum": "Its return reaches the optimal return",
            "stops_exploring": "It stops making mistakes once Q is right",
        },
    )
