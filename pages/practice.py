from rlcore.old_ui.controls import SEED, Menu, Switch
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.practice import problems, self_test
from rlcore.old_ui.views.practice.catalogue import TITLES

LEVEL = Switch("level", "Level", next(iter(TITLES)), list(TITLES))
PROBLEM = Menu("problem", "Problem", lambda s: TITLES[s.level][0], lambda s: TITLES[s.level])

Page(
    __file__,
    "practice",
    "Can I do it by hand?",
    [Tab("Problems", problems.show, [LEVEL, PROBLEM], [SEED]), Tab("Self-test", self_test.show)],
    has_details=False,
).show()
