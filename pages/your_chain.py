from rlcore.ui.page import Page
from rlcore.ui.views.your_chain import YourChain, drawn, race

PAGE = Page(__file__, YourChain, [drawn.CHAIN, race.RACE])

if __name__ == "__main__":
    PAGE.show()
