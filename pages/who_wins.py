from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.who_wins import contest
from rlcore.ui.views.who_wins.settings import Wins as S

FRONT = (S.episodes, S.initial, S.across, S.up)
MORE = (S.extras, S.n, S.lam, S.states, S.gamma, S.noise, S.right, S.runs, S.seed)

PAGE = Page(__file__, S, [Tab("contest", "Who wins", "Which method wins where?", contest.show, FRONT, MORE)])

if __name__ == "__main__":
    PAGE.show()
