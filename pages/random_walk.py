from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.random_walk import Walk, race, step_sizes

STEPS = Tab(
    "steps",
    "Step size",
    "What does the step size trade?",
    step_sizes.show,
    [Walk.mc_alphas, Walk.td_alphas],
    [Walk.many],
)
PAGE = Page(__file__, Walk, [race.RACE, STEPS, race.BATCH])

if __name__ == "__main__":
    PAGE.show()
