from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.practice import Practice, problems, self_test

PAGE = Page(
    __file__,
    Practice,
    [
        Tab(
            "problems",
            "Problems",
            "Can I do it by hand?",
            problems.show,
            [Practice.level, Practice.problem],
            [Practice.seed],
        ),
        Tab("quiz", "Self-test", "Can I explain it?", self_test.show),
    ],
)

if __name__ == "__main__":
    PAGE.show()
