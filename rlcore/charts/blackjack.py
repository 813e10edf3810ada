"""Maps of blackjack's hands: the player's sum against the dealer's card, with a block for hands with a usable ace.

A map is drawn from a table of hands, and a table of words that gives each block its heading in each frame.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.palette import ACCENT, FAINT, YELLOW
from rlcore.charts.parts import IN_FRAME, Chart, Table, heading, in_hue, layered, scrubbed, truth_line
from rlcore.exact.policies import greedy_policy
from rlcore.words import count, fixed, short
from rlcore.worlds.blackjack import ACE, SUMS

Measure: TypeAlias = Literal["value", "error", "met"]

TIED = "tied"
_CHOICES = np.array(["", *rl.Blackjack.action_names, TIED])  # by the set of greedy actions, a bit each
_BLOCKS = ("No usable ace", "Usable ace")
_BLOCK = 11.4  # rows: one for each sum from 12 to 21, and room for a heading
_ROW = f"datum.player - 12 + {_BLOCK} * datum.usable_ace"
_X = alt.X("left:Q", title="Dealer's card").scale(domain=[0.5, 10.5], nice=False, zero=False)
_X = _X.axis(values=list(range(1, 11)), tickCount=10, labelExpr="datum.value == 1 ? 'A' : datum.value", grid=False)
_Y = alt.Y("bottom:Q", title="Your sum").scale(domain=[-0.5, 2 * _BLOCK - 0.5], nice=False)
_Y = _Y.axis(
    values=[block * _BLOCK + row for block in (0, 1) for row in (0, 3, 6, 9)],
    labelExpr=f"round(datum.value + 0.01 < {_BLOCK} ? datum.value + 12 : datum.value - {_BLOCK} + 12)",
    grid=False,
    tickCount=20,
)
_SCALES = {
    "value": alt.Scale(scheme="purplegreen", domain=[-1, 1], interpolate="rgb"),
    "error": alt.Scale(scheme="purplegreen", domain=[-0.5, 0.5], clamp=True, interpolate="rgb"),
    "met": alt.Scale(scheme="greys", type="log", domain=[3, 500], clamp=True, nice=False),
}
_READINGS = {
    "value": "'worth ' + format(datum.value, '.2f')",
    "error": "'off by ' + format(datum.error, '+.2f')",
    "met": "format(datum.met / 10000, '.2~p') + ' of games'",
}


def hands(**columns: Floats) -> pd.DataFrame:
    """A row for each hand in each frame. Each column is (states,), or (frames, states)."""
    shape = (len(np.atleast_2d(next(iter(columns.values())))), *rl.Blackjack.shape)
    frame, usable_ace, player, dealer = np.indices(shape).reshape(4, -1)
    where = {"frame": frame, "usable_ace": usable_ace, "player": player + SUMS[0], "dealer": dealer + ACE}
    return pd.DataFrame(where | {name: column.ravel() for name, column in columns.items()})


def exact_values(chain: rl.Chain, measure: Measure) -> pd.DataFrame:
    """With how many times each hand is met in 10,000 games. Notes on two hands explain the colours."""
    table = hands(value=chain.true_values(), met=10_000 * chain.visit_weights() * chain.episode_length())
    return _noted(table, measure, *(("rare", "common") if measure == "met" else ("worth −{}", "worth +{}")))


def learned_values(comparison: rl.Comparison, index: int, measure: Measure) -> pd.DataFrame:
    moments = comparison.summaries[index].moments
    table = hands(value=moments.mean, error=moments.bias)
    return _noted(table, measure, "{} too low", "{} too high") if measure == "error" else table


def _noted(table: pd.DataFrame, measure: Measure, lowest: str, highest: str) -> pd.DataFrame:
    by_frame, notes = table.groupby("frame")[measure], pd.Series("", index=table.index)
    for rows, words, sign in ((by_frame.idxmin(), lowest, -1), (by_frame.idxmax(), highest, 1)):
        for row, value in table.loc[rows, measure].items():
            if sign * value > 0 or measure == "met":
                notes[row] = words.format(fixed(abs(value), 2))
    return table.assign(note=notes)


def block_errors(comparison: rl.Comparison) -> pd.DataFrame:
    """Each method's RMS error at each checkpoint, over the hands without a usable ace and over those with one."""
    errors = np.sqrt(
        [each.moments.mse.reshape(len(comparison.episodes), 2, -1).mean(axis=2) for each in comparison.summaries]
    )
    method, frame, usable_ace = np.indices(errors.shape).reshape(3, -1)
    columns = {"method": method, "frame": frame, "games": comparison.episodes[frame], "usable_ace": usable_ace}
    return pd.DataFrame(columns | {"error": errors.ravel()})


def error_words(errors: pd.DataFrame, index: int, title: str) -> pd.DataFrame:
    own = errors[errors["method"] == index]
    return _words([f": error {short(error, 2)}" for error in own["error"]], title)


def meeting_words(exact: pd.DataFrame, games: Sequence[int], title: str) -> pd.DataFrame:
    """In how many games a hand of each block comes up, on average."""
    times = np.outer(games, exact.groupby("usable_ace")["met"].mean() / 10_000).ravel()
    rounded = [float(f"{each:.2g}") for each in times]
    return _words([f": {each:,g} game{'s' * (each != 1)} per hand" for each in rounded], title)


def _words(endings: Sequence[str], titles: str | Sequence[str]) -> pd.DataFrame:
    frame, usable_ace = np.divmod(np.arange(len(endings)), 2)
    headings = [_BLOCKS[block] + ending for block, ending in zip(usable_ace, endings, strict=True)]
    title = titles if isinstance(titles, str) else np.repeat(titles, 2)
    return pd.DataFrame({"frame": frame, "usable_ace": usable_ace, "heading": headings, "title": title})


def best_choices(game: rl.Blackjack) -> pd.DataFrame:
    """Notes on three hands explain the colours."""
    table = _choices(game, game.optimal_q()).assign(note="")
    table.loc[[game.state(19, 5), game.state(14, 9), game.state(14, 5, True)], "note"] = ["stick", "hit", "hit"]
    return table


def learned_choices(game: rl.Blackjack, training: rl.Training) -> pd.DataFrame:
    """The first run's, with a frame for each checkpoint."""
    return _choices(game, training.checkpoint_q[0])


def _choices(game: rl.Blackjack, q: Floats) -> pd.DataFrame:
    """The greedy choice, and its margin in Q. A wrong one has a cost: what it loses if all later play is the best."""
    exact, choice = game.optimal_q(), _CHOICES[greedy_policy(q)]
    loss = exact.max(axis=1) - exact[np.arange(len(exact)), q.argmax(axis=-1)]
    cost = np.where((loss > 0) & (choice != TIED), loss, np.nan)
    return hands(choice=choice, margin=np.ptp(q, axis=-1), cost=cost)


def mistakes(game: rl.Blackjack, training: rl.Training) -> pd.DataFrame:
    """A row for each checkpoint: the wrong and the undecided hands, and what the policy is worth, exactly."""
    table = learned_choices(game, training)
    flags = {"wrong": table["cost"].notna(), "tied": table["choice"] == TIED}
    flags["wrong_sticks"] = flags["wrong"] & (table["choice"] == "stick")
    counts = pd.DataFrame(flags).groupby(table["frame"]).sum().reset_index(drop=True)
    dearest = table.groupby("frame")["cost"].max().fillna(0).to_numpy()
    worths = {"worth": training.greedy_returns[0], "best_worth": game.best_return()}
    return counts.assign(games=training.checkpoints, dearest=dearest, **worths)


def mistake_words(scores: pd.DataFrame, name: str) -> pd.DataFrame:
    titles = [
        f"{name}: {wrong} wrong, {tied} tied" if tied else f"{name}: {count(wrong, 'hand')} wrong"
        for wrong, tied in zip(scores["wrong"], scores["tied"], strict=True)
    ]
    return _words([""] * 2 * len(titles), titles)


def plain_words(frames: int, title: str) -> pd.DataFrame:
    return _words([""] * 2 * frames, title)


def value_map(table: Table, words: Table, measure: Measure, hue: str, frames: int, is_exact: bool) -> alt.LayerChart:
    """Coloured by the column that `measure` names. An exact table has one frame."""
    shown = _shown(table, is_exact)
    cells = _cells(shown).encode(color=alt.Color(f"{measure}:Q", scale=_SCALES[measure], legend=None))
    notes = _notes(shown) if is_exact or measure == "error" else []
    return _map(shown, cells, notes, words, _READINGS[measure], hue, frames)


def policy_map(table: Table, best: Table, words: Table, hue: str, frames: int, is_exact: bool) -> alt.LayerChart:
    """A close call is faint, and a wrong choice is crossed. The line is where the `best` policy starts to stick."""
    shown, hues = _shown(table, is_exact), alt.Scale(domain=["stick", "hit", TIED], range=[ACCENT, YELLOW, FAINT])
    cells = _cells(shown).encode(
        color=alt.Color("choice:N", scale=hues, legend=None),
        opacity=alt.Opacity("margin:Q", scale=alt.Scale(domain=[0, 0.4], range=[0.1, 0.7], clamp=True), legend=None),
    )
    boundary = (
        Chart(best)
        .transform_filter("datum.choice == 'stick'")
        .transform_calculate(row=_ROW)
        .transform_aggregate(row="min(row)", groupby=["usable_ace", "dealer"])
        .transform_calculate(bottom="datum.row - 0.5", left="[datum.dealer - 0.5, datum.dealer + 0.499]")
        .transform_flatten(["left"])
        .encode(x="left:Q", y="bottom:Q", detail="usable_ace:N")
    )
    wrong = shown.transform_filter("isValid(datum.cost)").encode(x="dealer:Q", y="row:Q", color=in_hue(hue))
    crosses = wrong.mark_point(shape="cross", angle=45, filled=True, size=110, opacity=1)
    reading = "datum.choice + (isValid(datum.cost) ? ', which costs ' + format(datum.cost, '.2~r') : '')"
    return _map(
        shown, cells, [truth_line(boundary), *(_notes(shown) if is_exact else [crosses])], words, reading, hue, frames
    )


def _shown(table: Table, is_exact: bool) -> alt.Chart:
    shown = Chart(table) if is_exact else Chart(table).transform_filter(IN_FRAME)
    edges = {"left": "datum.dealer - 0.5", "right": "datum.dealer + 0.5", "bottom": "datum.row - 0.5"}
    return shown.transform_calculate(row=_ROW).transform_calculate(**edges, top="datum.row + 0.5")


def _cells(shown: alt.Chart, **style: Any) -> alt.Chart:
    return shown.mark_rect(**style).encode(_X, _Y, x2="right:Q", y2="top:Q")


def _notes(shown: alt.Chart) -> list[alt.Chart]:
    notes = shown.transform_filter("datum.note").encode(x="dealer:Q", y="row:Q", text="note:N", color=in_hue())
    inwards = alt.ExprRef("datum.dealer <= 2 ? 'left' : datum.dealer >= 9 ? 'right' : 'center'")
    style: dict[str, Any] = {"fontWeight": 600, "align": inwards}
    # Over dark cells, a thin halo leaves the letters ragged. This one is wide enough to make a plate.
    plate = notes.mark_text(stroke=alt.ExprRef("background"), strokeWidth=9, strokeJoin="round", **style)
    return [plate, notes.mark_text(**style)]


def _map(
    shown: alt.Chart, cells: alt.Chart, marks: list[alt.Chart], words: Table, reading: str, hue: str, frames: int
) -> alt.LayerChart:
    """A hand that is pointed at or tapped is read out in place of its block's heading. A phone shows no tooltips."""
    name = f"hand_{hue[1:]}"  # maps that stand in one chart each need their own
    hand = alt.selection_point(
        name,
        fields=["usable_ace", "player", "dealer"],
        on="mouseover, click",
        clear="mouseout",
        toggle=False,
        empty=False,
    )
    picked = shown.transform_filter(hand).transform_calculate(
        text=f"datum.player + ' against ' + (datum.dealer == 1 ? 'A' : datum.dealer) + ': ' + {reading}"
    )

    def above_block(rows: alt.Chart, text: str, **style: Any) -> alt.Chart:
        line = rows.transform_calculate(row=f"10.1 + {_BLOCK} * datum.usable_ace").mark_text(align="left", **style)
        return line.encode(x=alt.value(0), y="row:Q", text=f"{text}:N", color=in_hue())

    is_free = f"!isValid({name}.usable_ace) || {name}.usable_ace[0] != datum.usable_ace"
    chart = layered(
        cells.add_params(hand),
        *marks,
        _cells(picked, filled=False, strokeWidth=2).encode(color=in_hue()),
        above_block(picked, "text", fontWeight=600),
        above_block(Chart(words).transform_filter(f"{IN_FRAME} && ({is_free})"), "heading"),
        heading(words, hue=hue, only=IN_FRAME),
        height=350,
    )
    return scrubbed(chart, frames)
