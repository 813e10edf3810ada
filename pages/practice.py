from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.practice import problems, self_test
from rlcore.ui.views.practice.settings import Practice as S

PAGE = Page(
    __file__,
    S,
    [
        Tab("Problems", "Problems", "Can I do it by hand?", problems.show, [S.level, S.problem], [S.seed]),
        Tab("Self-test", "Self-test", "Can I explain it?", self_test.show),
    ],
)

if __name__ == "__main__":
    PAGE.show()
