"""Where a graph's states, arrows and labels go, in the unit square.

States come as rows of `name` and `is_end`, the start first. Arrows come as rows of `source` and `target`, which are
row numbers of states, a `label`, and a `weight` from 0 to 1. Other columns are kept.
If both have a `frame` column, each frame is a graph of its own, whose states bring their places.
"""

import textwrap
import threading
from collections.abc import Iterator

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from rlcore.arrays import Floats, Ints

# Room is judged at this size in pixels, about that of half a laptop's page.
_SIZE = np.array([440.0, 260.0])
_CHARACTER, _LINE = 7.0, 14.0
_NAME_WIDTH, _NAME_LINES = 11, 3
MOST_LABELS = 18
_MOST_SCORED_STATES = 24
_SPOTS = [(t, side) for t in (0.42, 0.52, 0.32, 0.62, 0.24, 0.72) for side in (1, -1)]
_SIDES = np.array([[0, 1], [0, -1], [-1, 0], [1, 0]])
_ALONG = np.linspace(0, 1, 13)


def placed_states(states: pd.DataFrame, arrows: pd.DataFrame) -> pd.DataFrame:
    """Adds `x` and `y`, unless they are given, each name as it is `shown`, its box's size, and its value's side."""
    shown = [_wrapped(name) for name in states["name"]]
    sizes = np.array([_text_size(text) for text in shown]) + np.array([18, 18])
    sides = np.tile(_SIDES[0], (len(states), 1))
    if "x" not in states:
        links = arrows[["source", "target"]].to_numpy(int)
        places = _roomiest(sizes, links)
        states = states.assign(x=places[:, 0], y=places[:, 1])
        sides = np.array([_free_side(places * _SIZE, links, state) for state in range(len(states))])
    states = states.assign(side_x=sides[:, 0], side_y=sides[:, 1])
    return states.assign(shown=shown, width=np.maximum(sizes[:, 0], 32), height=sizes[:, 1])


def routed_arrows(placed: pd.DataFrame, arrows: pd.DataFrame) -> pd.DataFrame:
    """Adds the four points of each arrow's Bézier curve, and a place for its label if there is room for labels."""
    if "frame" not in arrows:
        return _routed(placed, arrows)
    return pd.concat([_routed(placed[placed["frame"] == frame], rows) for frame, rows in arrows.groupby("frame")])


def _routed(placed: pd.DataFrame, arrows: pd.DataFrame) -> pd.DataFrame:
    places = placed[["x", "y"]].to_numpy(float) * _SIZE
    links = arrows[["source", "target"]].to_numpy(int)
    alike, pairs = arrows.groupby(["source", "target"])["weight"], set(map(tuple, links.tolist()))
    # Arrows between the same states fan out: to both sides, or to their own if others come back.
    place, fan = alike.cumcount().to_numpy(), alike.transform("size").to_numpy()
    comes_back = np.array([(target, source) in pairs for source, target in links.tolist()], bool)
    bends = np.where(comes_back, place + 1, 2.5 * (place - (fan - 1) / 2))
    curves = np.array([_curve(places, link, bend) for link, bend in zip(links, bends, strict=True)]).reshape(-1, 4, 2)
    anchors, sides = np.full((2, len(arrows), 2), np.nan)
    if len(arrows) <= MOST_LABELS:
        anchors, sides = _label_places(curves, arrows["label"].tolist(), *_occupied(placed))
    points = {f"{axis}{k}": curves[:, k, i] / _SIZE[i] for k in range(4) for i, axis in enumerate("xy")}
    names = placed["name"].to_numpy()
    labels = dict(zip(("label_x", "label_y", "side_x", "side_y"), np.hstack([anchors / _SIZE, sides]).T, strict=True))
    return arrows.assign(source=names[links[:, 0]], target=names[links[:, 1]], **points, **labels)


def _occupied(placed: pd.DataFrame) -> tuple[Floats, Floats]:
    """The centre and size of each state's box together with its value."""
    value = placed[["side_x", "side_y"]].to_numpy() * np.array([40, 16])
    return placed[["x", "y"]].to_numpy(float) * _SIZE + value / 2, placed[["width", "height"]].to_numpy() + abs(value)


def _wrapped(name: str) -> str:
    """A long name loses its middle, since names that look alike mostly differ at the end."""
    lines = textwrap.wrap(name, _NAME_WIDTH) or [name]
    if len(lines) > _NAME_LINES:
        lines = [lines[0], lines[1][:-1] + "…", name[-_NAME_WIDTH:].strip()]
    return "\n".join(lines)


def _text_size(text: str) -> Floats:
    lines = text.split("\n")
    return np.array([_CHARACTER * max(map(len, lines)), _LINE * len(lines)])


# A slider changes a graph's values but not its shape, and the search for a layout is the slow part.
@cached(LRUCache(64), key=lambda sizes, links: (sizes.tobytes(), links.tobytes()), lock=threading.Lock())
def _roomiest(sizes: Floats, links: Ints) -> Floats:
    return max(_layouts(len(sizes), links), key=lambda xy: _roominess(xy * _SIZE, sizes, links))


def _layouts(n: int, links: Ints) -> Iterator[Floats]:
    import networkx as nx  # slow to import, and most graphs come with their places

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(n))
    graph.add_edges_from((a, b) for a, b in links.tolist() if a != b)
    found = [nx.circular_layout(graph, scale=-1)]
    if nx.is_connected(graph):
        found.insert(0, nx.bfs_layout(graph, 0))
    found += [nx.spring_layout(graph, seed=seed) for seed in range(12 if n <= _MOST_SCORED_STATES else 1)]
    for layout in found:
        xy = np.array([layout[state] for state in range(n)], float)
        spans = np.ptp(xy, axis=0)
        xy = np.where(spans > 1e-6, (xy - xy.min(axis=0)) / np.maximum(spans, 1e-6), 0.5)
        yield np.column_stack([1 - xy[:, 0], xy[:, 1]]) if xy[0, 0] > 0.5 else xy


def _roominess(places: Floats, sizes: Floats, links: Ints) -> float:
    """The tightest gap between states, or between a state and an arrow that passes it, less a charge for crossings."""
    gaps = (np.abs(places[:, None] - places) - (sizes[:, None] + sizes) / 2).max(axis=-1)
    room = min(float(gaps[~np.eye(len(places), dtype=bool)].min(initial=np.inf)), 70.0)
    if len(places) > _MOST_SCORED_STATES:
        return room
    links = np.unique(np.sort(links[links[:, 0] != links[:, 1]], axis=1), axis=0)
    start, step = places[links[:, 0]], places[links[:, 1]] - places[links[:, 0]]
    along = start[:, None] + _ALONG[:, None] * step[:, None]
    passing = (np.abs(along[:, :, None] - places) - sizes / 2).max(axis=-1).min(axis=1)
    passing[np.arange(len(links))[:, None], links] = np.inf
    to_ends = places[links][None] - start[:, None, None]
    sides = step[:, None, None, 0] * to_ends[..., 1] - step[:, None, None, 1] * to_ends[..., 0]
    straddles = sides.prod(axis=-1) < -1e-3
    return min(room, 2 * float(passing.min(initial=np.inf))) - 4 * float((straddles & straddles.T).sum())


def _free_side(places: Floats, links: Ints, state: int) -> Ints:
    """The first side that no arrow crosses, or else the freest."""
    others = links[(links == state).any(axis=1)].sum(axis=1) - state
    headings = np.where((others == state)[:, None], _SIDES[1], places[others] - places[state])
    nearest = (_SIDES @ (headings / np.maximum(np.hypot(*headings.T), 1e-9)[:, None]).T).max(axis=1, initial=0)
    at_the_edge = np.array([0, 0, places[state, 0] < 40, places[state, 0] > _SIZE[0] - 40])
    return _SIDES[np.argmin(np.maximum(nearest, 0.5) + at_the_edge)]


def _curve(places: Floats, link: Ints, bend: float) -> Floats:
    start, end = places[link]
    if link[0] == link[1]:  # a loop, below the state
        reach = (2 + bend) / 3
        return np.array([start, start + reach * np.array([-48, -58]), start + reach * np.array([48, -58]), end])
    step = end - start
    aside = 20 * bend * np.array([-step[1], step[0]]) / max(float(np.hypot(*step)), 1.0)
    return np.array([start, start + step / 3 + aside, end - step / 3 + aside, end])


def _point(curves: Floats, t: float) -> Floats:
    return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ curves


def _label_places(curves: Floats, labels: list[str], places: Floats, sizes: Floats) -> Floats:
    """(2, arrows, 2): each label's point on its arrow, and the side of it, −1, 0 or 1 each way, where it stands.

    Each in turn takes the spot that is clearest of states, other arrows and earlier labels.
    """
    lines = np.stack([_point(curves, t) for t in np.linspace(0, 1, 25)], axis=1)
    boxes, found = [*zip(places, sizes, strict=True)], []
    for index, (curve, label) in enumerate(zip(curves, labels, strict=True)):
        size, others = _text_size(label), np.delete(lines, index, axis=0).reshape(-1, 2)
        spots = np.array([(_point(curve, t), side * _across(curve, t)) for t, side in _SPOTS])
        middles = spots[:, 0] + spots[:, 1] * (size / 2 + 4)
        centres, extents = map(np.array, zip(*boxes, strict=True))
        to_boxes = (np.abs(middles[:, None] - centres) - (extents + size) / 2).max(axis=-1).min(axis=1)
        to_lines = (np.abs(middles[:, None] - others) - size / 2).max(axis=-1).min(axis=1, initial=np.inf)
        best = np.argmax(3 * np.minimum(to_boxes, 10) + np.minimum(to_lines, 20))
        found.append(spots[best])
        boxes.append((middles[best], size))
    return np.array(found).reshape(-1, 2, 2).swapaxes(0, 1)


def _across(curve: Floats, t: float) -> Floats:
    heading = _point(curve, t + 0.01) - _point(curve, t - 0.01)
    normal = np.array([-heading[1], heading[0]])
    return np.sign(normal) * (np.abs(normal) > 0.1 * np.hypot(*normal))
