from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.traces import mix, over_time, two_views
from rlcore.ui.views.traces.settings import MIX, TRACES, TWO_VIEWS
from rlcore.ui.views.traces.settings import Traces as S
from rlcore.ui.walk_settings import WORLD

MORE = (S.after, S.states, *WORLD, S.initial, S.seed)

PAGE = Page(
    __file__,
    S,
    [
        Tab("blend", MIX, "How does λ blend the returns of every n?", mix.blend, [S.lam, S.steps, S.step], MORE),
        Tab("traces", TRACES, "What does a trace remember?", over_time.show, [S.lam, S.steps], MORE),
        Tab(
            "views",
            TWO_VIEWS,
            "Does the backward view equal the forward view?",
            two_views.show,
            [S.lam, S.alpha, S.steps],
            MORE,
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
