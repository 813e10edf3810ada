"""True online TD(λ), with dutch traces: Sutton & Barto, section 12.5. It is `TDLambda(trace="true-online")`."""

from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.traces import TraceRoom, traced

UPDATE = (
    r"z \leftarrow \gamma\lambda z + (1 - \alpha\gamma\lambda z(S_t))\,x_t,\qquad "
    r"V \leftarrow V + \alpha\delta_t z + \alpha\,(V(S_t) - V_{\text{old}})(z - x_t)"
)


def true_online_td(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, lam: float, room: TraceRoom) -> None:
    V = traced(V, episode, room)
    v_old = V[episode.states[0]]
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        v, v_next = V[s], V[s_next]
        delta = reward + gamma * v_next - v
        z = V.trace(s)
        V.set_trace(s, z + (1 - alpha * z))
        V.move_by_traces(alpha * (delta + v - v_old))  # V ← V + α(δ + V − V_old)z
        V[s] -= alpha * (v - v_old)
        V.note(episode, t, reward, gamma * v_next, alpha, v - v_old)  # for the replay
        V.fade_traces(gamma * lam)  # z ← γλz
        v_old = v_next
    V.clear_traces()
