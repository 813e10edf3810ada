"""A grid seen from above, with one agent's ways on it. Its cells stay square, and fill the room that they get."""

import re
from collections.abc import Sequence
from typing import Any

import altair as alt

from rlcore.charts.palette import GREEN
from rlcore.charts.parts import IN_FRAME, NOW, Chart, Table, haloed, in_hue, scrubbed, titled, with_variable
from rlcore.worlds.grid import ACTIONS

Shape = tuple[int, int]

_NOTE = 19
_ROCK, _DEPTH = "#9c7b56", "#14161f"
_DROP: Any = {
    "gradient": "linear",
    "x2": 0,
    "y2": 1,
    "stops": [{"offset": 0, "color": "#5b4533"}, {"offset": 0.8, "color": _DEPTH}],
}
_RIM = "M-1,-1H1V-.7L.8,-.4L.55,-.72L.3,-.5L.1,-.75L-.2,-.3L-.45,-.7L-.7,-.5L-1,-.7Z"
_ARROW = "M0,-.8L.3,-.3L.07,-.3L.07,.35L-.07,.35L-.07,-.3L-.3,-.3Z"
_PLACE = "'Row ' + datum.row + ', column ' + datum.column + ': '"
_WIND = "(datum.wind ? ', wind ' + datum.wind : '')"
_TILE_TIP = f"{_PLACE} + datum.tile + (datum.tile == 'cliff' ? ', −100 and back to the start' : {_WIND})"
_QS = " + ', ' + ".join(f"'{action} ' + format(datum.{action}, '.3~r')" for action in ACTIONS)
_Q_TIP = f"'Q: ' + {_QS} + '. Visits: ' + format(datum.visits, ',d')"


def routes_board(ways: Table, tiles: Table, shape: Shape, hue: str, title: str, height: int) -> alt.LayerChart:
    """Ways: kind (route, walk or note), line, order, row, column, event, text. Tiles: row, column, tile, rim, wind."""
    board = _Board(tiles, shape, hue, title, notes=2)
    shown = board.on(ways)
    walks = shown.transform_filter("datum.kind == 'walk'")
    layers = [*board.ground(), board.trails(walks), board.falls(walks), *board.route(shown), *board.letters()]
    return board.whole([*layers, board.notes(shown), *board.tips(board.tiles, _TILE_TIP, "tile")], height)


def learning_board(
    cells: Table, ways: Table, tiles: Table, shape: Shape, hue: str, title: str, height: int, frames: int
) -> alt.LayerChart:
    """Cells: frame, row, column, the four Qs, visits, shade, falls. Arrows are the greedy actions, ties included."""
    board = _Board(tiles, shape, hue, title, notes=2)
    now, route = (board.on(table).transform_filter(IN_FRAME) for table in (cells, ways))
    stood = now.transform_filter("!datum.falls")
    shades = stood.mark_square(size=_area(0.96), opacity=alt.ExprRef("0.6 * datum.shade")).encode(color=in_hue(hue))
    arrows = (
        stood.transform_calculate(best=f"max({', '.join(f'datum.{action}' for action in ACTIONS)})")
        .transform_fold(list(ACTIONS))
        .transform_filter("datum.value == datum.best && datum.visits > 0")
        .mark_point(
            shape=_ARROW,
            angle=alt.ExprRef(f"90 * indexof({list(ACTIONS)}, datum.key)"),
            size=_area(0.8),
            filled=True,
            opacity=1,
        )
        .encode(color=in_hue())
    )
    falls = now.transform_filter("datum.falls && side >= 20").mark_text(color="white", fontWeight=600, dy=4)
    layers = [
        *board.ground(tint=False),
        shades,
        *board.route(route, opacity=0.45),
        arrows,
        *board.letters(),
        falls.encode(alt.Text("falls:Q", format=".3~s")),
        board.notes(route),
        *board.tips(board.tiles, _TILE_TIP, "tile"),
        *board.tips(now, f"datum.falls ? {_PLACE} + datum.falls + ' falls' : {_Q_TIP}", "cell"),
    ]
    return scrubbed(board.whole(layers, height), frames)


def walking_board(
    ways: Table,
    worths: Table,
    tally: Table,
    tiles: Table,
    shape: Shape,
    hue: str,
    title: str,
    note: Sequence[str],
    worst: float,
    height: int,
    frames: int,
) -> alt.LayerChart:
    """The agent walks, a step a frame, over cells that show their `worth`. Each episode leaves its falls and a bar."""
    board, now = _Board(tiles, shape, hue, title, notes=4), f"min({NOW}, datum.last)"
    is_walked = f"datum.kind == 'walk' && datum.frame + (datum.event == 'sets off') <= {NOW}"
    so_far = board.on(ways).transform_filter(is_walked).encode(color=board.hue)
    episode = so_far.transform_filter(f"{now} <= datum.until")
    walker = episode.transform_filter(f"datum.frame == {now} && datum.event != 'sets off'")
    corner = alt.ExprRef("-0.45 * side")
    numbers = board.on(worths).transform_filter("side >= 24").encode(alt.Text("worth:Q", format=".0f"), color=in_hue())
    layers = [
        *board.ground(),
        board.route(board.on(ways), opacity=0.25)[0],
        board.trails(episode, opacity=1),
        *haloed(numbers, align="left", baseline="top", fontWeight=600, dx=corner, dy=corner),
        board.falls(so_far),
        episode.transform_filter("datum.event == 'random'").mark_point(size=_area(0.2), opacity=1),
        walker.mark_circle(size=_area(0.34), opacity=1, stroke="white", strokeWidth=2),
        *board.letters(dx=alt.ExprRef("-0.24 * side"), dy=alt.ExprRef("0.22 * side")),
        *_earnings(tally, shape, hue, worst),
    ]
    return scrubbed(board.whole(layers, height, note), frames)


def _earnings(tally: Table, shape: Shape, hue: str, worst: float) -> list[alt.Chart]:
    """Bars that hang under a board, in whatever height it leaves. If narrow, only two get a number."""
    top, gap = f"({shape[0]} * side + {_NOTE + 8})", f"({shape[1]} * side / datum.bars)"
    ended = (
        Chart(tally)
        .transform_filter("isValid(datum.earned) && isFinite(datum.earned)")
        .transform_joinaggregate(bars="count()", least="min(earned)")
        .transform_filter(f"datum.frame <= {NOW}")
        .encode(
            x=alt.value(alt.ExprRef(f"(datum.episodes - 0.5) * {gap}")),
            y=alt.value(alt.ExprRef(f"{top} + (height - {top} - 16) * datum.earned / {worst}")),
        )
    )
    bars = ended.mark_rule(strokeWidth=alt.ExprRef(f"0.8 * {gap}"))
    numbers = ended.transform_filter(f"{gap} > 31 || datum.earned == datum.least || datum.episodes == 1")
    heading = Chart(tally).transform_filter("datum.frame == 0")
    return [
        heading.mark_text(text="What each episode earned", align="left", baseline="bottom", fontWeight=600).encode(
            x=alt.value(0), y=alt.value(alt.ExprRef(f"{top} - 4")), color=in_hue()
        ),
        bars.encode(y2=alt.value(alt.ExprRef(top)), color=in_hue(hue)),
        numbers.mark_text(baseline="top", dy=3).encode(alt.Text("earned:Q", format=".0f"), color=in_hue()),
    ]


def _area(share: float) -> alt.ExprRef:
    """The size of a mark that is this share of a cell across."""
    return alt.ExprRef(f"pow({share} * side, 2)")


class _Board:
    def __init__(self, tiles: Table, shape: Shape, hue: str, title: str, notes: int) -> None:
        self.shape, self.hue, self.title, self.lines = shape, in_hue(hue), title, notes
        self.tiles = self.on(tiles)
        self._name = re.sub(r"\W", "_", title, flags=re.ASCII)

    def on(self, table: Table) -> alt.Chart:
        down, across = (
            alt.Scale(domain=[0.5, n + 0.5], range=[0, alt.ExprRef(f"{n} * side")], nice=False, zero=False)
            for n in self.shape
        )
        return Chart(table).encode(alt.X("column:Q", scale=across, axis=None), alt.Y("row:Q", scale=down, axis=None))

    def whole(self, layers: list[Any], height: int, note: Sequence[str] = ()) -> alt.LayerChart:
        rows, columns = self.shape
        side = f"max(1, min(width / {columns}, (height - {self.lines * _NOTE + 4}) / {rows}))"
        chart = titled(*layers, title=self.title, note=note, height=height)
        return with_variable(chart, alt.VariableParameter(name="side", expr=side))

    def ground(self, tint: bool = True) -> list[alt.Chart]:
        land = self._where("datum.tile != 'cliff'").mark_square(size=_area(0.96), opacity=0.11)
        rim = self._where("datum.rim")
        return [
            land.encode(color=in_hue(GREEN) if tint else in_hue()),
            self._of("goal").mark_square(size=_area(0.96), opacity=0.4).encode(color=in_hue(GREEN)),
            self._of("wall").mark_square(size=_area(0.96), opacity=0.8).encode(color=in_hue()),
            self._of("cliff").mark_square(size=_area(1.02), opacity=1, color=_DEPTH),
            rim.mark_square(size=_area(1.02), opacity=1, color=_DROP),
            rim.mark_point(shape=_RIM, size=_area(1.02), filled=True, opacity=1, color=_ROCK),
            self._of("hole").mark_circle(size=_area(0.8), opacity=1, color=_DEPTH, stroke=_ROCK, strokeWidth=2),
            self._where("datum.wind && datum.tile == 'free'")
            .mark_point(
                shape=_ARROW, size=alt.ExprRef("pow(side, 2) * min(datum.wind, 3) / 2.5"), filled=True, opacity=0.28
            )
            .encode(color=in_hue()),
        ]

    def letters(self, **shift: Any) -> list[alt.Chart]:
        ends = self._where("datum.tile == 'start' || datum.tile == 'goal'").transform_calculate(
            letter="upper(datum.tile[0])"
        )
        size = alt.ExprRef("clamp(side * 0.45, 11, 40)")
        return haloed(ends.encode(text="letter:N", color=in_hue()), fontSize=size, fontWeight=700, **shift)

    def trails(self, walks: alt.Chart, opacity: float = 0.3) -> alt.Chart:
        lines = walks.mark_line(strokeWidth=1.5, opacity=opacity, strokeJoin="round")
        return lines.encode(detail="line:N", order="order:Q", color=self.hue)

    def falls(self, walks: alt.Chart) -> alt.Chart:
        falls = walks.transform_filter("datum.event == 'fall'").encode(color=self.hue)
        return falls.mark_point(
            shape="triangle-down", size=_area(0.42), filled=True, opacity=1, stroke="white", strokeWidth=1.2
        )

    def route(self, ways: alt.Chart, opacity: float = 1) -> list[alt.Chart]:
        route = ways.transform_filter("datum.kind == 'route'").encode(color=self.hue)
        width = alt.ExprRef("clamp(side / 7, 2.5, 12)")
        line = route.mark_line(strokeWidth=width, strokeJoin="round", strokeCap="round", opacity=opacity)
        stuck = route.transform_filter("datum.event == 'stuck'")
        return [line.encode(order="order:Q"), *haloed(stuck, text="✕", fontSize=alt.ExprRef("max(side * 0.7, 11)"))]

    def notes(self, ways: alt.Chart) -> alt.Chart:
        """The last line gives way to a tapped cell's tip."""
        shown = f"datum.kind == 'note' && (datum.line < {self.lines - 1} || !isValid({self._name}_tile.row))"
        return self._below(ways.transform_filter(shown), "datum.line").encode(text="text:N")

    def tips(self, cells: alt.Chart, tip: str, name: str) -> list[alt.Chart]:
        """Unseen squares on top of all else. A finger cannot hover, so a tap writes the tip under the board."""
        tap = alt.selection_point(
            f"{self._name}_{name}",
            fields=["row", "column"],
            on="pointerdown[event.pointerType != 'mouse']",
            empty=False,
        )
        cells = cells.transform_calculate(tip=tip)
        squares = (
            cells.mark_square(size=_area(1), opacity=0).encode(tooltip="tip:N").properties(name=f"{tap.name}_squares")
        )
        tapped = cells.transform_filter(tap)
        return [squares.add_params(tap), self._below(tapped, str(self.lines - 1)).encode(text="tip:N")]

    def _below(self, chart: alt.Chart, line: str) -> alt.Chart:
        text = chart.mark_text(align="left", baseline="top", limit=alt.ExprRef("width"))
        top = alt.ExprRef(f"{self.shape[0]} * side + 6 + {_NOTE} * {line}")
        return text.encode(x=alt.value(0), y=alt.value(top), color=in_hue())

    def _where(self, test: str) -> alt.Chart:
        return self.tiles.transform_filter(test)

    def _of(self, tile: str) -> alt.Chart:
        return self._where(f"datum.tile == '{tile}'")
