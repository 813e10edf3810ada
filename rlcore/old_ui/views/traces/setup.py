"""The episode that the traces page looks at."""

import numpy as np

import rlcore as rl
from rlcore.old_ui.charts.diagram import Diagram
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.palette import ACCENT
from rlcore.old_ui.text import short
from rlcore.old_ui.walk_controls import scene_of

_MOST_DRAWN = 16


def last_step(s: Settings) -> int:
    return len(scene_of(s).result.episode) - 1


def draw_episode(scene: rl.Scene, step: int) -> None:
    """The path, or the stretch of it around one step, which is highlighted."""
    episode = scene.episode
    first = max(0, min(step - 2, len(episode) - _MOST_DRAWN))
    steps = range(first, min(first + _MOST_DRAWN, len(episode)))
    x = (np.arange(len(steps) + 1) + 0.5) / (len(steps) + 1)
    diagram = Diagram(height=44, radius=13, across=len(x), widest=72 * len(x))
    for t, left, right in zip(steps, x, x[1:], strict=False):
        style = {"hue": ACCENT, "opacity": 0.45} if t == step else {}
        diagram.nodes.add(x=left, y=0.4, text=scene.state_names[episode.states[t]], tip=f"Step {t}", **style)
        diagram.arrows.add(x=left, y=0.4, x2=right, y2=0.4, text=short(episode.rewards[t], 1), strokeWidth=1.0)
    ends = steps[-1] == len(episode) - 1
    diagram.nodes.add(x=x[-1], y=0.4, text="" if ends else "…", shape="square", tip="The end" if ends else "More steps")
    diagram.draw("The episode's states and rewards")
