"""Tables of what λ does within one episode."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats, Ints
from rlcore.experiments.lambda_views import WARM_UP, LambdaMix
from rlcore.words import short

ONE_STEP, SOME_STEPS, ALL_STEPS = "TD(0)", "n-step", "Monte Carlo"
FORWARD, BACKWARD, ONLINE = "Forward", "Backward", "Backward, online"
MONTE_CARLO, TD_ONE = "Every-visit Monte Carlo", "TD(1)"
_MOST_DRAWN = 16
_FAINTEST = 0.005


def path_table(scene: rl.Scene, step: int) -> pd.DataFrame:
    """The episode, or the stretch of it around one step, with the reward that follows each state."""
    episode = scene.episode
    first = max(0, min(step - 2, len(episode) - _MOST_DRAWN))
    steps = range(first, min(first + _MOST_DRAWN, len(episode)))
    rows = [(t, scene.state_names[episode.states[t]], short(episode.rewards[t], 1), False) for t in steps]
    rows.append((steps.stop, "" if steps.stop == len(episode) else "…", "", True))
    table = pd.DataFrame(rows, columns=["step", "label", "reward", "is_end"])
    return table.assign(is_start=table["step"] == step, is_past=table["step"] < step)


def whole_percents(shares: Floats) -> Ints:
    """They keep their sum: those that rounding down cuts most are rounded up. Any under half a percent count as 0."""
    shares = np.where(shares < 0.005, 0, shares)
    percents = np.floor(100 * shares + 1e-9).astype(int)
    percents[np.argsort(percents - 100 * shares, kind="stable")[: round(100 * shares.sum()) - percents.sum()]] += 1
    return percents


def mix_table(mix: LambdaMix) -> pd.DataFrame:
    """A row for each n: its return and weight, and its TD error with the faded part that joins the advantage."""
    table, percents = mix.to_frame(), whole_percents(mix.weights)
    n = table["n"]
    return table.assign(
        target=np.select([n == len(n), n == 1], [ALL_STEPS, ONE_STEP], SOME_STEPS),
        return_label=[short(value, 2) for value in mix.returns],
        weight_label=[f"{p}%" if p or not w else "<1%" for p, w in zip(percents, mix.weights, strict=True)],
        faded=mix.credits * mix.td_errors,
        credit_label=[f"× {short(credit, 2)}" for credit in mix.credits],
        mean_n=float(n @ mix.weights),
        estimate=mix.value,
    )


def trace_table(replay: rl.Replay, side: int) -> pd.DataFrame:
    """Each visited state's trace after each step. It has a `row`, where a trace of 1 is `unit` high."""
    states, traces = np.array(replay.scene.episode.states), replay.records[side].traces
    visited = np.unique(states)
    step, row = np.nonzero(traces[:, visited] > _FAINTEST)
    columns = {
        "step": step,
        "state": np.array(replay.scene.state_names)[visited[row]],
        "trace": traces[step, visited[row]],
        "is_visit": states[step] == visited[row],
        "row": row,
        "unit": 0.72 / max(2.0, *(record.traces.max() for record in replay.records)),
    }
    return pd.DataFrame(columns)


def peaks_table(replay: rl.Replay) -> pd.DataFrame:
    """Each state's visits, and its highest trace under the first method. The highest comes first."""
    names, peaks = replay.scene.state_names, replay.records[0].traces.max(axis=0)
    visits = np.bincount(replay.scene.episode.states, minlength=len(names))
    return pd.DataFrame({"state": names, "visits": visits, "peak": peaks}).sort_values("peak", ascending=False)


def _pieces(scene: rl.Scene, lam: float, alpha: float) -> Floats:
    """(visits, steps): α(γλ)ᵏ⁻ᵗδₖ, which is what step k's TD error gives to visit t while the values are frozen."""
    mix = rl.lambda_mix(scene, 0, lam)
    visit, step = np.indices((len(mix.td_errors),) * 2)
    return np.triu(alpha * mix.credits[np.abs(step - visit)] * mix.td_errors)


def pieces_table(scene: rl.Scene, lam: float, alpha: float) -> pd.DataFrame:
    """Those too small to see are left out. `share` is a piece's size beside the largest."""
    pieces, names = _pieces(scene, lam, alpha), np.array(scene.state_names)[list(scene.episode.states)]
    shares = np.abs(pieces) / (np.abs(pieces).max() or 1.0)
    visit, step = np.nonzero((shares > _FAINTEST) | np.eye(len(pieces), dtype=bool))
    columns = {"visit": visit, "state": names[visit], "step": step, "piece": pieces[visit, step]}
    return pd.DataFrame(columns | {"share": shares[visit, step]})


def sums_table(scene: rl.Scene, lam: float, alpha: float) -> pd.DataFrame:
    """A row for each step: the total that its visit collects, its TD error, and the total that this hands back."""
    pieces = _pieces(scene, lam, alpha)
    columns = {
        "state": [scene.state_names[state] for state in scene.episode.states],
        "collected": pieces.sum(axis=1),
        "td_error": rl.lambda_mix(scene, 0, lam).td_errors,
        "handed_back": pieces.sum(axis=0),
    }
    return pd.DataFrame(columns)


def running_changes(scene: rl.Scene, lam: float, alpha: float) -> pd.DataFrame:
    """Each visited state's change so far. By frame t, one view has done visit t, and the other step t."""
    pieces, values = _pieces(scene, lam, alpha), scene.values_before(WARM_UP)
    visited, row = np.unique(scene.episode.states, return_inverse=True)
    is_in = np.eye(len(visited))[row]
    totals = {
        FORWARD: np.cumsum(pieces.sum(axis=1)[:, None] * is_in, axis=0),
        BACKWARD: np.cumsum(pieces.T @ is_in, axis=0),
        ONLINE: (scene.record(rl.TDLambda(lam, alpha), values).values - values)[:, visited],
    }
    changes = np.array(list(totals.values()))
    view, frame, state = np.indices(changes.shape).reshape(3, -1)
    columns = {
        "frame": frame,
        "state": np.array(scene.state_names)[visited[state]],
        "method": np.array([*totals])[view],
    }
    return pd.DataFrame(columns | {"start": 0.0, "end": changes.ravel()})


def td_one_table(scene: rl.Scene, alpha: float) -> pd.DataFrame:
    """Each visited state's value before and after the episode at λ = 1, and the span of its returns."""
    values, changes = scene.values_before(WARM_UP), rl.forward_backward(scene, 1.0, alpha)
    updates = scene.record(rl.MonteCarlo("every", 0.0), values).updates
    states = changes.assign(start=values).join(
        updates.groupby("state")["target"].agg(["min", "max", "size"]), how="inner"
    )
    # At λ = 1 the forward view is every-visit Monte Carlo with its changes saved up, and the backward view is TD(1).
    methods = {"forward": MONTE_CARLO, "backward": TD_ONE, "monte_carlo": MONTE_CARLO, "online": TD_ONE}
    table = states.melt(["state", "size", "start", "min", "max"], list(methods), "method", "change")
    table = table.assign(saved_up=table["method"].isin(["forward", "backward"]), method=table["method"].map(methods))
    end, low, high = (
        table["start"] + table["change"],
        table[["start", "min"]].min(axis=1),
        table[["start", "max"]].max(axis=1),
    )
    beyond = (end - end.clip(low, high)).abs()
    return table.rename(columns={"size": "visits", "min": "lowest_return", "max": "highest_return"}).assign(
        end=end, beyond=beyond
    )


def divergence_table(sweep: rl.AlphaSweep, chosen: rl.AlphaSweep) -> pd.DataFrame:
    """For two sweeps of every-visit Monte Carlo and TD(1): over many step sizes, and at the chosen one."""
    shares = np.hstack([sweep.diverged, chosen.diverged]).T
    table = pd.DataFrame(shares, pd.Index([*sweep.alphas, *chosen.alphas], name="alpha"), [MONTE_CARLO, TD_ONE])
    table = table.groupby("alpha").last().reset_index().melt("alpha", var_name="method", value_name="diverged")
    return table.assign(is_chosen=table["alpha"].isin(chosen.alphas))
