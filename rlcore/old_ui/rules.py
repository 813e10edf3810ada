"""Each method's update rule, in LaTeX."""

import rlcore as rl

_V = r"V(S_t) \leftarrow V(S_t) + \alpha\,[\,{} - V(S_t)\,]".replace
_Q = r"Q(S_t, A_t) \leftarrow Q(S_t, A_t) + \alpha\,[\,{} - Q(S_t, A_t)\,]".replace
_REWARDS = r"R_{t+1} + \dots + \gamma^{n-1} R_{t+n}"
_RETURN = r",\qquad G_t = R_{t+1} + \gamma R_{t+2} + \gamma^2 R_{t+3} + \dots"
_DELTA = r"\delta_t = R_{t+1} + \gamma V(S_{t+1}) - V(S_t)"
_SARSA, _MAX = r"R_{t+1} + \gamma Q(S_{t+1}, A_{t+1})", r"R_{t+1} + \gamma \max_a Q(S_{t+1}, a)"
_TRACED = r"Q \leftarrow Q + \alpha\,[\,{} - Q(S_t, A_t)\,]\,z,\qquad z \leftarrow \gamma\lambda z,\ z(S_t, A_t) = 1"

MONTE_CARLO = _V("{}", "G_t") + _RETURN
TD_ZERO = _V("{}", r"R_{t+1} + \gamma V(S_{t+1})")
SARSA, Q_LEARNING = _Q("{}", _SARSA), _Q("{}", _MAX)
DYNAMIC_PROGRAMMING = r"V(s) \leftarrow \sum_{s', r} p(s', r \mid s)\,[\,r + \gamma V(s')\,]"
ERROR_PARTS = ("Mean squared error", r"\mathbb{E}[(V - v)^2] = (\mathbb{E}[V] - v)^2 + \operatorname{Var}[V]")
ADVANTAGE = ("Generalised advantage", r"\hat A_t = \sum_k (\gamma\lambda)^k \delta_{t+k} = G_t^\lambda - V(S_t)")

_BY_TRACE = {
    "accumulating": r"z \leftarrow \gamma\lambda z + x_t,\qquad V \leftarrow V + \alpha\delta_t z",
    "replacing": r"z \leftarrow \max(\gamma\lambda z,\ x_t),\qquad V \leftarrow V + \alpha\delta_t z",
    "true-online": r"z \leftarrow \gamma\lambda z + (1 - \alpha\gamma\lambda z(S_t))\,x_t,\qquad "
    r"V \leftarrow V + \alpha\delta_t z + \alpha\,(V(S_t) - V_{\text{old}})(z - x_t)",
}
_BY_KIND = {
    rl.NStepTD: _V("{}", _REWARDS + r" + \gamma^n V(S_{t+n})"),
    rl.LambdaReturn: _V("{}", r"G_t^\lambda") + r",\qquad G_t^\lambda = (1-\lambda)\sum_n \lambda^{n-1} G_{t:t+n}",
    rl.BatchMonteCarlo: r"V(s) = \frac{1}{N(s)} \sum_{t:\,S_t = s} G_t",
    rl.BatchTD: r"V(s) = \frac{1}{N(s)} \sum_{t:\,S_t = s} [\,R_{t+1} + \gamma V(S_{t+1})\,]",
    rl.Sarsa: SARSA,
    rl.QLearning: Q_LEARNING,
    rl.ExpectedSarsa: _Q("{}", r"R_{t+1} + \gamma \sum_a \pi(a \mid S_{t+1})\,Q(S_{t+1}, a)"),
    rl.NStepSarsa: _Q("{}", _REWARDS + r" + \gamma^n Q(S_{t+n}, A_{t+n})"),
    rl.MonteCarloControl: _Q("{}", "G_t") + _RETURN,
    rl.SarsaLambda: _TRACED.replace("{}", _SARSA),
    rl.QLambda: _TRACED.replace("{}", _MAX) + r",\ z = 0 \text{ after exploring}",
}


def rule_of(method: rl.Method | rl.Agent) -> tuple[str, str]:
    """A name and its LaTeX."""
    match method:
        case rl.MonteCarlo():
            return method.name, MONTE_CARLO + (r",\qquad \alpha = 1/N(S_t)" if method.alpha is None else "")
        case rl.NStepTD(n=1):
            return method.name, TD_ZERO
        case rl.TDLambda():
            return f"{method.name}, where xₜ is 1 at Sₜ and 0 elsewhere", rf"{_DELTA},\qquad {_BY_TRACE[method.trace]}"
    return method.name, _BY_KIND[type(method)]
