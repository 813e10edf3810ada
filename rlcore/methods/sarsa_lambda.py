"""SARSA(λ) with replacing traces (Sutton & Barto, section 12.7)."""

from dataclasses import dataclass

from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.engine.traced_values import TracedValues
from rlcore.methods.agent import TraceAgent, traced_update


@inline
def sarsa_lambda(episode: Experience, Q: TracedValues, alpha: float, gamma: float) -> None:
    s = episode.start()
    a = episode.choose(Q, s)  # ε-greedy
    while episode.goes_on(s):
        reward, s_next = episode.take(s, a)
        a_next = episode.choose(Q, s_next)
        delta = reward + gamma * Q[s_next, a_next] - Q[s, a]
        Q.replace_trace(s, a)  # z(s, a) ← 1
        Q.move_and_fade_traces(alpha * delta)  # Q ← Q + αδz, then z ← γλz
        s, a = s_next, a_next
    Q.clear_traces()


@dataclass(frozen=True, kw_only=True)
class SarsaLambda(TraceAgent):
    """SARSA's TD error moves every pair in proportion to its replacing trace."""

    name = "SARSA(λ)"
    colour = "violet"
    section = 12, 7
    equation = traced_update(r"R_{t+1} + \gamma Q(S_{t+1}, A_{t+1})")
    rule = staticmethod(sarsa_lambda)
    needs_next_action = True
