import rlcore as rl
from rlcore.old_ui.page import Page
from rlcore.old_ui.views.agents.presets import PRESETS
from rlcore.old_ui.views.agents.tabs import agent_tabs

TABS = agent_tabs(lambda s: rl.Grid.cliff())

Page(
    __file__, "cliff", "Why does the agent with the better policy earn less?", TABS, PRESETS, last_kernel="evaluate"
).show()
