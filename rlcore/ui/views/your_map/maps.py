"""The built-in maps, each with the settings that suit it, and what stands under the map's box."""

import streamlit as st

from rlcore.reading.maps import MAX_MAP_CHARACTERS, read_map
from rlcore.ui.views.typed_box import Reading, draw_under_box
from rlcore.ui.views.your_map import BRIDGE
from rlcore.ui.views.your_map import YourMap as S
from rlcore.ui.visit import visit_of
from rlcore.worlds.grid import CLIFF_MAP, WINDY_MAP

_FOUR_ROOMS = """\
S....#.....
.....#.....
...........
.....#.....
.....#.....
#.####.....
.....###.##
.....#.....
.....#.....
...........
.....#....G"""

MAPS = {
    "Bridge": [S.map.at(BRIDGE)],
    "Open field": [S.map.at("S....G\n......\n......")],
    "Maze": [S.map.at(".......#G\n..#....#.\nS.#....#.\n..#......\n.....#...\n.........")],
    "Four rooms": [S.map.at(_FOUR_ROOMS)],
    "Windy gridworld": [S.map.at(WINDY_MAP)],
    "Icy cliff": [S.map.at(CLIFF_MAP), S.slip.at(0.2)],
    "FrozenLake": [
        *(S.map.at("SFFF\nFHFH\nFFFH\nHFFG"), S.slip.at(0.6667)),
        *(S.step_reward.at(0.0), S.goal_reward.at(1.0), S.hole_reward.at(0.0)),
        *(S.alpha.at(0.1), S.gamma.at(0.99), S.episodes.at(5000), S.runs.at(20), S.window.at(100)),
    ],
    "Russell and Norvig's 4 × 3": [
        *(S.map.at("...G\n.#.H\nS..."), S.slip.at(0.2)),
        *(S.step_reward.at(-0.04), S.goal_reward.at(1.0), S.hole_reward.at(-1.0), S.alpha.at(0.1)),
    ],
}


def under_box(s: S) -> None:
    def read() -> Reading:
        _ = s.unchecked_grid().result  # it refuses a map that has no start, or no way to a goal
        reading = read_map(s.map)
        return Reading(reading.summary, skipped=reading.skipped)

    draw_under_box(s, S.map, read, MAX_MAP_CHARACTERS)


def draw_menu(s: S) -> None:
    def load() -> None:
        visit = visit_of(s)
        in_view = S.tab.at(visit.settings.tab), S.look.at(visit.settings.look)
        visit.start_afresh(*in_view, *MAPS[st.session_state["other_map"]])

    st.menu_button("Other maps", list(MAPS), key="other_map", on_click=load, icon=":material/map:", type="tertiary")
