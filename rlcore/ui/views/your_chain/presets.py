from rlcore.ui.rail import Preset
from rlcore.ui.views.your_chain import chains
from rlcore.ui.views.your_chain.settings import RACE, YourChain

_SHELF = "Chains"

PRESETS = (
    Preset(
        "A student's day",
        "David Silver's chain. Facebook is worth least: nine times in ten it leads back to itself, at a cost of 1.",
        YourChain.text.at(chains.STUDENT),
        shelf=_SHELF,
    ),
    Preset(
        "The drive home",
        "Example 6.1. After one drive, Monte Carlo knows the minutes to go from each place. TD has moved each guess "
        "only to the next leg plus the next guess.",
        YourChain.tab.at(RACE),
        YourChain.text.at(chains.DRIVE_HOME),
        YourChain.guesses.at(chains.DRIVE_GUESSES),
        YourChain.td_alpha.at(1.0),
        YourChain.episodes.at(3),
        shelf=_SHELF,
    ),
    Preset(
        "Along the cliff's edge",
        "A fixed policy that steps off the cliff one time in ten. The less edge lies ahead, the more a state is worth.",
        YourChain.text.at(chains.CLIFF_EDGE),
        shelf=_SHELF,
    ),
)
