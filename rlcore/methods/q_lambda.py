"""Watkins's Q(λ) with replacing traces (Sutton & Barto, section 12.10)."""

from dataclasses import dataclass

from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.engine.traced_values import TracedValues
from rlcore.methods.agent import TraceAgent, traced_update


@inline
def q_lambda(episode: Experience, Q: TracedValues, alpha: float, gamma: float) -> None:
    s = episode.start()
    while episode.goes_on(s):
        a = episode.choose(Q, s)  # ε-greedy
        if not Q.is_greedy(s, a):  # what follows says nothing about the greedy policy's earlier steps
            Q.clear_traces()
        reward, s_next = episode.take(s, a)
        delta = reward + gamma * Q.best(s_next) - Q[s, a]
        Q.replace_trace(s, a)  # z(s, a) ← 1
        Q.move_and_fade_traces(alpha * delta)  # Q ← Q + αδz, then z ← γλz
        s = s_next
    Q.clear_traces()


@dataclass(frozen=True, kw_only=True)
class QLambda(TraceAgent):
    """Q-learning with replacing traces, cleared by an action that is not greedy."""

    name = "Q(λ)"
    colour = "teal"
    section = 12, 10
    equation = traced_update(r"R_{t+1} + \gamma \max_a Q(S_{t+1}, a)") + r",\ z = 0 \text{ after exploring}"
    rule = staticmethod(q_lambda)
    is_off_policy = True
