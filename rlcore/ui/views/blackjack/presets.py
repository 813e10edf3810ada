from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.blackjack.settings import BATCH, ERRORS, POLICIES, Game

PRESETS = (
    Preset(
        "Which hands are hardest to learn?",
        "Those with a usable ace, because they are seldom met. Monte Carlo errs both ways there. TD lags towards its "
        "first guess of 0.",
        Game.show.at(ERRORS),
    ),
    Preset(
        "Can TD win at blackjack?",
        "Yes, once no step size holds it back. After a hit, only the new hand matters, so every game that met that "
        "hand is evidence.",
        Game.td.at(BATCH),
        Game.show.at(ERRORS),
    ),
    Preset(
        "What if a blackjack player never explores?",
        "Monte Carlo locks in dear mistakes. One early loss puts an action at −1, and a greedy player never tries it "
        "again.",
        Game.tab.at(POLICIES),
        Game.starts.at(False),
        Game.epsilon.at(0.0),
    ),
    Preset(
        "Can random play teach good play?",
        "Yes. Q-learning's target uses the best next action, whatever it then does. Monte Carlo learns what is best if "
        "random play follows, and so sticks too soon.",
        Game.tab.at(POLICIES),
        Game.starts.at(False),
        Game.epsilon.at(1.0),
    ),
    Preset(
        "Book: Figure 5.1",
        "Sticking only on 20 or 21 makes those hands good and most others bad. Drag from 10,000 games to 500,000, and "
        "the speckle fades.",
        shelf=BOOK,
    ),
    Preset(
        "Book: Figure 5.2",
        "Monte Carlo with exploring starts finds the best policy, but for a few close calls.",
        Game.tab.at(POLICIES),
        shelf=BOOK,
    ),
)
