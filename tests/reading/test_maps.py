import pytest

import rlcore as rl
from rlcore.reading.maps import paint


@pytest.mark.parametrize(
    "text",
    [
        "...#\nsc.g",
        "...#\r\nSC.G\r\n",
        "\n \n...#  \nSC.G\t\n\n",
        "\ufeff    ...#\n    SC.G",
        "…#\nSC.G",
        ". . . #\nS C . G",
        ".\t.\t.\t#\nS\tC\t.\tG\t\t",
        "```text\n...#\nSC.G\n```",
    ],
)
def test_what_people_type_reads_the_same(text):
    assert rl.Grid.from_text(text).rows == ("...#", "SC.G")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("S..\n.G", "ragged: row 2"),
        ("S..\n\n..G", "ragged: row 2"),
        ("S..\n.xG", "'x' at row 2, column 2"),
        ("S.ß\n..G", "'ß' at row 1, column 3"),
        ("..G", "no start"),
        ("S.G\n.S.", "several starts.*row 1, column 1.*row 2, column 2"),
        ("S..", "no goal"),
        ("S#G\n.C.", "row 1, column 3 is unreachable"),
        ("S" + "." * 29 + "G", "30 × 30"),
        ("S\n" + ".\n" * 29 + "G", "30 × 30"),
        ("." * 10**6, "30 × 30"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        rl.Grid.from_text(text)


def test_painting():
    assert paint("s.\n.g", 1, "#") == "S#\n.G"
    assert paint("S#\n.G", 1, "#") == "S.\n.G"
    assert paint("S.\n.G", 2, "S") == "..\nSG"
