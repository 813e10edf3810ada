from rlcore.ui.controls import Slider
from rlcore.ui.page import Page, Tab
from rlcore.ui.views.start import guide, idea

WINS = Slider("wins", "Times the path from B was walked", 3, 1, 9)

Page(
    __file__,
    "start",
    "What is the difference between Monte Carlo and TD?",
    [Tab("Idea", idea.show, [WINS])],
    footer=guide.show,
    last_kernel="batch_td",
).show()
