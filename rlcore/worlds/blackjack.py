"""Blackjack, as in Sutton & Barto's Example 5.1."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.worlds.mdp import MDP

ACE = 1
CARDS = {card: count / 13 for card, count in Counter(min(rank, 10) for rank in range(1, 14)).items()}
SUMS = range(12, 22)
DEALER_STICKS_ON = 17

Hand = tuple[int, bool]  # its sum, and whether an ace in it counts as 11


class Blackjack(MDP):
    """Action 0 sticks and 1 hits. A win pays 1, a draw 0 and a loss −1.

    The deck is infinite, cards are dealt until the player has 12 or more, the dealer sticks on 17, and a natural is a
    plain 21. Anything that has a number for each state can be reshaped to `shape`: usable ace, player, dealer.
    """

    shape = (2, len(SUMS), len(CARDS))
    action_names = ("stick", "hit")

    def __init__(self) -> None:
        states = [((player, ace), dealer) for ace, player, dealer in product((False, True), SUMS, CARDS)]
        dealt = _draw_until((0, False), SUMS[0])
        super().__init__(
            [[_stick(hand, dealer), _hit(hand, dealer)] for hand, dealer in states],
            start=[dealt.get(hand, 0.0) * CARDS[dealer] for hand, dealer in states],
            state_names=[
                f"{'soft' if ace else 'hard'} {player} against {'ace' if dealer == ACE else dealer}"
                for (player, ace), dealer in states
            ],
        )

    def state(self, player: int, dealer: int, usable_ace: bool = False) -> int:
        """The index of a sum against the dealer's card, where an ace is 1."""
        player, dealer = checks.whole("player", player, SUMS[0], SUMS[-1]), checks.whole("dealer", dealer, ACE, 10)
        return _index((player, bool(checks.one_of("usable_ace", usable_ace, (False, True)))), dealer)

    def sticking_on(self, lowest: int = 20) -> Floats:
        """(n_states, 2): the policy that sticks on this sum or more, and otherwise hits."""
        sticks = np.array(SUMS)[:, None] >= checks.whole("lowest", lowest, SUMS[0], SUMS[-1] + 1)
        sticks = np.broadcast_to(sticks, self.shape).ravel()
        return np.column_stack([sticks, ~sticks]).astype(float)


def _index(hand: Hand, dealer: int) -> int:
    player, usable_ace = hand
    return (usable_ace * len(SUMS) + player - SUMS[0]) * len(CARDS) + dealer - ACE


def _add(hand: Hand, card: int) -> Hand:
    total, usable_ace = hand
    lowest = total - 10 * usable_ace + card
    return (lowest + 10, True) if (usable_ace or card == ACE) and lowest + 10 <= 21 else (lowest, False)


@cache
def _draw_until(hand: Hand, enough: int) -> dict[Hand, float]:
    """The chance of each hand that drawing up to a sum ends with."""
    if hand[0] >= enough:
        return {hand: 1.0}
    finals: dict[Hand, float] = defaultdict(float)
    for card, chance in CARDS.items():
        for final, later in _draw_until(_add(hand, card), enough).items():
            finals[final] += chance * later
    return finals


def _stick(hand: Hand, dealer: int) -> list[tuple[float, int, float, bool]]:
    chances: dict[int, float] = defaultdict(float)
    for (total, _), chance in _draw_until(_add((0, False), dealer), DEALER_STICKS_ON).items():
        chances[1 if total > 21 or total < hand[0] else -1 if total > hand[0] else 0] += chance
    return [(chance, 0, reward, True) for reward, chance in sorted(chances.items())]


def _hit(hand: Hand, dealer: int) -> list[tuple[float, int, float, bool]]:
    hands = [(chance, _add(hand, card)) for card, chance in CARDS.items()]
    alive = [(chance, _index(new, dealer), 0.0, False) for chance, new in hands if new[0] <= 21]
    return [*alive, (sum(chance for chance, new in hands if new[0] > 21), 0, -1.0, True)]
