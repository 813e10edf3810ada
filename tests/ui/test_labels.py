import random
from itertools import combinations

import pytest

from rlcore.ui.charts.labels import Label, spread_out


@pytest.mark.parametrize("seed", range(20))
def test_labels_neither_overlap_nor_leave_the_chart(seed):
    rng = random.Random(seed)
    labels = [
        Label(rng.choice([0.1, 0.12, 1]), rng.choice([0, 250, 280]), rng.choice(["n = 1", "TD\ndiverged"]), "", side)
        for side in rng.choices(["right", "below"], k=9)
    ]
    placed = spread_out(labels, top=280)
    assert all(0 < label.height <= 280 for label in placed)
    for lower, upper in combinations(sorted(placed, key=lambda label: label.height), 2):
        side_by_side = lower.span[1] <= upper.span[0] or upper.span[1] <= lower.span[0]
        assert side_by_side or upper.height - upper.depth >= lower.height


def test_labels_at_one_point_stack_in_the_order_given():
    labels = [Label(0.5, 100, f"n = {k}", "", "below") for k in range(5)]
    stacked = sorted(spread_out(labels, top=280), key=lambda label: label.height)
    assert [label.text for label in stacked] == [label.text for label in labels]
