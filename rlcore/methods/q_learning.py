"""Q-learning: off-policy TD control (Sutton & Barto, section 6.5)."""

from dataclasses import dataclass

from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.methods.agent import Agent, q_update


@inline
def q_learning(episode: Experience, Q: ActionValues, alpha: float, gamma: float) -> None:
    s = episode.start()
    while episode.goes_on(s):
        a = episode.choose(Q, s)  # ε-greedy
        reward, s_next = episode.take(s, a)
        target = reward + gamma * Q.best(s_next)
        Q[s, a] += alpha * (target - Q[s, a])
        s = s_next


@dataclass(frozen=True, kw_only=True)
class QLearning(Agent):
    """The target is R + γ maxₐ Q(S′, a), whatever it does next."""

    name = "Q-learning"
    colour = "red"
    section = 6, 5
    equation = q_update(r"R_{t+1} + \gamma \max_a Q(S_{t+1}, a)")
    rule = staticmethod(q_learning)
    is_off_policy = looks_one_step = True
