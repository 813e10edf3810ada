from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from rlcore.charts.graph_layout import placed_states, routed_arrows
from rlcore.tables.learning import spread_apart


def laid_out(names, links):
    arrows = pd.DataFrame(links, columns=["source", "target"]).assign(label="2 × 0.5", weight=0.5)
    states = placed_states(pd.DataFrame({"name": names, "is_end": False}), arrows)
    return states, routed_arrows(states, arrows)


@pytest.mark.parametrize("seed", range(5))
def test_states_and_labels_keep_clear_of_each_other(seed):
    extra = np.random.default_rng(seed).integers(7, size=(4, 2)).tolist()
    states, arrows = laid_out(list("ABCDEFG"), [*([k, k + 1] for k in range(6)), *extra])
    boxes = states[["x", "y"]].to_numpy() * [440, 260]
    assert all(np.abs(a - b).max() > 32 for a, b in combinations(boxes, 2))
    labels = arrows[["label_x", "label_y"]].to_numpy() * [440, 260] + arrows[["side_x", "side_y"]].to_numpy() * [28, 11]
    assert all((np.abs(a - b) >= [49, 14]).any() for a, b in combinations(labels, 2))


def test_long_names_stay_apart():
    names = [f"The long and winding corridor on floor {floor}" for floor in (1, 2)]
    assert laid_out(names, [[0, 1]])[0]["shown"].nunique() == 2


def test_one_state_with_a_loop_has_a_place():
    states, arrows = laid_out(["A"], [[0, 0]])
    assert states[["x", "y"]].to_numpy().tolist() == [[0.5, 0.5]]
    assert arrows["label_y"].item() < 0.5


def test_spread_labels_keep_their_order_and_their_gap():
    spread = spread_apart(np.array([0.31, 0.3, 0.9, 0.32]), gap=0.1)
    assert np.argsort(spread).tolist() == [1, 0, 3, 2]
    assert np.diff(np.sort(spread)).min() == pytest.approx(0.1)
    assert spread[2] == pytest.approx(0.9)
