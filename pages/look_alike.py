from rlcore.ui.page import Page
from rlcore.ui.views.look_alike import Alike, crossing, grouped, triad

PAGE = Page(__file__, Alike, [crossing.CROSSING, grouped.GROUPS, triad.TRIAD])

if __name__ == "__main__":
    PAGE.show()
