"""Double Q-learning (Sutton & Barto, section 6.7)."""

from dataclasses import dataclass
from typing import Any

from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience, argmax, heads
from rlcore.engine.memory import Memory
from rlcore.methods.agent import Agent


@inline
def double_q_learning(
    episode: Experience, Q: ActionValues, Q1: ActionValues, Q2: ActionValues, alpha: float, gamma: float
) -> None:
    s = episode.start()
    while episode.goes_on(s):
        a = episode.choose(Q, s)  # ε-greedy
        reward, s_next = episode.take(s, a)
        learner, judge = (Q1, Q2) if heads(episode) else (Q2, Q1)
        target = reward + gamma * judge[s_next, argmax(episode, learner, s_next)]
        learner[s, a] += alpha * (target - learner[s, a])
        Q[s, a] = (Q1[s, a] + Q2[s, a]) / 2
        s = s_next


@dataclass(frozen=True, kw_only=True)
class DoubleQLearning(Agent):
    """One table picks the next state's best action, and the other says what it is worth. Its Q is their mean."""

    name = "Double Q-learning"
    colour = "slate"
    section = 6, 7
    equation = (
        r"Q_1(S_t, A_t) \leftarrow Q_1(S_t, A_t) + \alpha\,[\,R_{t+1} + "
        r"\gamma Q_2(S_{t+1}, \operatorname{argmax}_a Q_1(S_{t+1}, a)) - Q_1(S_t, A_t)\,],"
        r"\qquad \text{or, half the time, with } Q_1 \text{ and } Q_2 \text{ swapped}"
    )
    rule = staticmethod(double_q_learning)
    is_off_policy = looks_one_step = True

    def arguments(self, memory: Memory) -> tuple[Any, ...]:
        return memory.q, memory.new_table(), memory.new_table(), self.alpha, self.gamma
