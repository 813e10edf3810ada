import re
from pathlib import Path

import rlcore as rl
from rlcore.reading.chains import read_chain
from rlcore.reading.maps import read_map

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
EPISODES, CUT, MAP, CHAIN, CELLS, PYTHON = re.findall(r"```\n(.*?)```", PAGE, re.DOTALL)


def test_the_lines_say_the_same_alone_and_together():
    lines, meant = EPISODES.splitlines(), rl.Episode([0, 1], [0.5, -1])
    assert [rl.parse_episodes(line).episodes for line in lines] == [[meant]] * len(lines)
    assert rl.parse_episodes(EPISODES).episodes == [meant] * len(lines)


def test_the_map_and_the_chain():
    assert read_map(MAP).text == MAP.strip()
    assert read_chain(CHAIN).rows[1] == ("Class 1", "Pub", 0.5, -2)


def test_the_first_episode_of_the_log_is_cut_at_a():
    assert [episode.cut_at for episode in rl.parse_episodes(CUT).episodes] == [0, None]


def test_the_two_matrices_are_one_chain_that_ends_at_home():
    assert read_chain(CELLS) == read_chain(PYTHON)
    assert rl.Chain.from_text(CELLS).true_values().round(12).tolist() == [0.2, 2, 0]
