from rlcore.ui.page import Page
from rlcore.ui.views.endless import Endless, cut, never

PAGE = Page(__file__, Endless, [cut.CUT, never.NEVER])

if __name__ == "__main__":
    PAGE.show()
