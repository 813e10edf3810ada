from rlcore.ui.page import Page
from rlcore.ui.views.who_wins import Wins, contest

PAGE = Page(__file__, Wins, [contest.TAB])

if __name__ == "__main__":
    PAGE.show()
