from rlcore.ui.page import Page
from rlcore.ui.views.random_walk import Walk, race, steps

PAGE = Page(__file__, Walk, [race.RACE, steps.STEPS, race.BATCH])

if __name__ == "__main__":
    PAGE.show()
