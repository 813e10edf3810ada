from rlcore.old_ui.controls import Slider
from rlcore.old_ui.page import Page, Tab
from rlcore.old_ui.views.start import guide, idea

WINS = Slider("wins", "Times the path from B was walked", 3, 1, 9)

Page(
    __file__,
    "start",
    "What is the difference between Monte Carlo and TD?",
    [Tab("Idea", idea.show, [WINS])],
    footer=guide.show,
    last_kernel="batch_td",
).show()
