from rlcore.ui.page import Page
from rlcore.ui.views.agents.settings import Cliff
from rlcore.ui.views.agents.tabs import TABS

PAGE = Page(__file__, Cliff, TABS)

if __name__ == "__main__":
    PAGE.show()
