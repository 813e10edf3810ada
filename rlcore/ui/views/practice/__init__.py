"""The settings of the practice page."""

from rlcore.ui.controls import Menu, Progress
from rlcore.ui.settings import Settings
from rlcore.ui.views.practice.catalogue import TITLES


class Practice(Settings):
    prefix = "practice"

    level = Menu("Level", next(iter(TITLES)), list(TITLES))
    problem = Menu[str]("Problem", lambda s: TITLES[s.level][0], lambda s: TITLES[s.level])
    solved = Progress("Kinds of problem solved", "")  # in the link, so that it outlives a reload
