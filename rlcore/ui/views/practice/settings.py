from rlcore.ui.controls import Menu, Switch, Text
from rlcore.ui.settings import Settings
from rlcore.ui.views.practice.catalogue import TITLES


class Practice(Settings):
    prefix = "practice"

    level = Switch("Level", next(iter(TITLES)), list(TITLES))
    problem = Menu[str]("Problem", lambda s: TITLES[s.level][0], lambda s: TITLES[s.level])
    solved = Text("Kinds of problem solved", "")  # in the link, so that progress outlives a reload
