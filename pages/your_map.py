from dataclasses import replace

from rlcore.old_ui.controls import Slider, Switch, Text
from rlcore.old_ui.page import Page
from rlcore.old_ui.views.agents import setup as c
from rlcore.old_ui.views.agents.tabs import agent_tabs
from rlcore.old_ui.views.your_map import paint
from rlcore.old_ui.views.your_map.maps import BRIDGE, PRESETS
from rlcore.reading.maps import LEGEND

MAP = Text("map", "Or type the map", BRIDGE, help=LEGEND)
SLIP = Slider("slip", "Slip", 0.0, 0.0, 0.5, 0.05, help="The chance that a move goes sideways.")
BRUSH = Switch("brush", "Click a cell to paint or erase", "Cliff", list(paint.BRUSHES))

routes, *others = agent_tabs(paint.grid_of, side=[replace(MAP, label="Map")])
routes = replace(
    routes,
    view=paint.show,
    side=[BRUSH, MAP],
    front=[c.EPSILON, SLIP, c.AGENTS],
    more=[c.ALPHA, c.EPISODES, *routes.more],
)
others = [replace(tab, more=[SLIP, *tab.more]) for tab in others]

Page(__file__, "map", "What do the agents learn on my map?", [routes, *others], PRESETS, last_kernel="evaluate").show()
