"""What both tabs share: the game, its words, and the numbers of games to stop at."""

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.scrubber import Caption, Scrubber

CHECKPOINTS = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 500_000]
RULES = [
    ("Blackjack", "get nearer to 21 than the dealer without passing it. A win pays +1, a draw 0 and a loss −1."),
    ("Hit, stick", "take another card, or stop. The dealer then hits until 17."),
    ("Usable ace", "one that counts as 11, and can fall back to 1."),
]
# The map that carries the key needs this much more width to match the others.
WITH_KEY = 1.17


def game() -> Call[rl.Blackjack]:
    return Call("game", rl.Blackjack)


def titles(learner: rl.Method | rl.Agent) -> list[str]:
    return [f"{learner.name}, {games:,} games" for games in CHECKPOINTS]


def scrubber(start: int, *captions: Caption) -> Scrubber:
    return Scrubber("Games played", [f"{games:,}" for games in CHECKPOINTS], CHECKPOINTS.index(start), captions, 600)
