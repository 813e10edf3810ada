from rlcore.ui.page import Page
from rlcore.ui.views.blackjack import Game, policies, values

PAGE = Page(__file__, Game, [values.VALUES, policies.POLICIES])

if __name__ == "__main__":
    PAGE.show()
