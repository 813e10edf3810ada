import numpy as np

from rlcore.ui.charts.axis import Axis
from rlcore.ui.charts.plot_spec import pack


def test_a_line_keeps_its_ends_and_every_segment_that_reaches_the_chart():
    heights = np.array([2, 3, 4, 0.5, 0.6, 5, np.inf, 7, -1, -2, -3, np.nan, 2, 3, 4])
    dropped = np.flatnonzero(~Axis("y", 0, 1).shapes_line(heights))
    assert dropped.tolist() == [1, 6, 9, 13]


def test_a_packed_line_keeps_its_frames_gaps_and_small_values():
    frames = np.array([[1234.56, np.nan], [-1.5e-9, 0.0]])
    unpacked = [[float(cell) for cell in frame.split(",")] for frame in pack(frames).split("|")]
    np.testing.assert_array_equal(unpacked, frames)
