"""SARSA: on-policy TD control (Sutton & Barto, section 6.4)."""

from dataclasses import dataclass

from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.methods.agent import Agent, q_update


@inline
def sarsa(episode: Experience, Q: ActionValues, alpha: float, gamma: float) -> None:
    s = episode.start()
    a = episode.choose(Q, s)  # ε-greedy
    while episode.goes_on(s):
        reward, s_next = episode.take(s, a)
        a_next = episode.choose(Q, s_next)
        target = reward + gamma * Q[s_next, a_next]
        Q[s, a] += alpha * (target - Q[s, a])
        s, a = s_next, a_next


@dataclass(frozen=True, kw_only=True)
class Sarsa(Agent):
    """The target is R + γ Q(S′, A′), for the action A′ that it takes next."""

    name = "SARSA"
    colour = "blue"
    section = 6, 4
    equation = q_update(r"R_{t+1} + \gamma Q(S_{t+1}, A_{t+1})")
    rule = staticmethod(sarsa)
    looks_one_step = True
    needs_next_action = True
