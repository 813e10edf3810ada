from rlcore.ui.page import Page
from rlcore.ui.views.agents import Cliff, exploring, inside, routes

PAGE = Page(__file__, Cliff, [routes.ROUTES, inside.INSIDE, exploring.EXPLORING])

if __name__ == "__main__":
    PAGE.show()
