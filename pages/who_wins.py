from rlcore.ui.page import Page, Tab
from rlcore.ui.views.who_wins import contest
from rlcore.ui.views.who_wins.presets import PRESETS
from rlcore.ui.views.who_wins.settings import Wins as S

FRONT = (S.episodes, S.initial, S.across, S.up)
MORE = (S.extras, S.n, S.lam, S.states, S.gamma, S.noise, S.right, S.runs, S.seed)

PAGE = Page(__file__, S, [Tab("Contest", "Which method wins where?", contest.show, FRONT, MORE)], PRESETS)

if __name__ == "__main__":
    PAGE.show()
