"""Expected SARSA (Sutton & Barto, section 6.6)."""

from dataclasses import dataclass

from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.methods.agent import Agent, q_update


@inline
def expected_sarsa(episode: Experience, Q: ActionValues, alpha: float, gamma: float) -> None:
    s = episode.start()
    a = episode.choose(Q, s)  # ε-greedy
    while episode.goes_on(s):
        reward, s_next = episode.take(s, a)
        a_next = episode.choose(Q, s_next)
        # The next action is the best one or, with probability ε, any one.
        expected = Q.best(s_next) + episode.epsilon() * (Q.mean(s_next) - Q.best(s_next))
        target = reward + gamma * expected
        Q[s, a] += alpha * (target - Q[s, a])
        s, a = s_next, a_next


@dataclass(frozen=True, kw_only=True)
class ExpectedSarsa(Agent):
    """The target is R + γ Σₐ π(a | S′) Q(S′, a), for its own ε-greedy policy π."""

    name = "Expected SARSA"
    colour = "yellow"
    section = 6, 6
    equation = q_update(r"R_{t+1} + \gamma \sum_a \pi(a \mid S_{t+1})\,Q(S_{t+1}, a)")
    rule = staticmethod(expected_sarsa)
    looks_one_step = True
