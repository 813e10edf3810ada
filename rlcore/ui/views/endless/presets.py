from rlcore.ui.rail import Preset
from rlcore.ui.views.endless.settings import Endless

PRESETS = (
    Preset(
        "Do more episodes cure Monte Carlo?",
        "No. A quick episode through A nearly has to leave on the left, so Monte Carlo settles on the wrong values.",
        Endless.episodes.at(1000),
        Endless.td_alpha.at(0.02),
    ),
    Preset(
        "What if the cap is generous?",
        "The usual race is back. Nearly every episode ends, so Monte Carlo's sample is fair again.",
        Endless.cap.at(50),
    ),
    Preset(
        "Can TD learn with a cap of 2?",
        "No. The nearest exit is three steps away. TD learns from unfinished episodes, but not of rewards never seen.",
        Endless.cap.at(2),
    ),
)
