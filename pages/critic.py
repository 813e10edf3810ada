from rlcore.ui.page import Page
from rlcore.ui.views.critic import Critic, cost, credit

PAGE = Page(__file__, Critic, [credit.CREDIT, cost.COST])

if __name__ == "__main__":
    PAGE.show()
