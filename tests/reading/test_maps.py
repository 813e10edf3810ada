import random

import pytest

import rlcore as rl
from rlcore.reading.maps import paint, read_map

READINGS = {
    "...#\nSC.G": [
        "...#\nsc.g",
        "...#\r\nSC.G\r\n",
        "\n \n...#  \nSC.G\t\n\n",
        "\ufeff    ...#\n    SC.G",
        "\t...#\n\tSC.G",
        "…#\nSC.G",
        ". . . #\nS C . G",
        ".  .. #\nSC.   G",
        "\t.\t.\t.\t#\nS\tC\t.\tG",
        ".\t\t.\t\t.\t\t#\nS\t\tC\t\t.\t\tG",
        ".\t.\t.\t#\nS\tC\t.\tG\t\t",
        "\t\t\t\t\n\t.\t.\t.\t#\n\tS\tC\t.\tG",
        "```text\n...#\nSC.G\n```",
        "My first maze\n\n...#\nSC.G\nS = start, G = goal",
        "FFF#\nSCFG",
        "．．．＃\nＳＣ．Ｇ",
        ",,,#\nS,C,,G",
        '"";"";"";"#"\n"S";"C";"";"G"',
        '"...#"\n"SC.G"',
        "...#,,\nSC.G,,",
        "\t\t\t#\nS\tC\t\tG",
        "| | | | |\n|---|---|---|---|\n| | | | # |\n| S | C | | G |",
        "+---+---+---+---+\n|   |   |   | # |\n+---+---+---+---+\n| S | C |   | G |\n+---+---+---+---+",
        "+----+\n|   #|\n|SC G|\n+----+",
        "   #\nSC G",
        '[\n  "...#",\n  "SC.G",\n]',
        "desc = ['...#', 'SC.G']",
        '"...#",\n"SC.G",',
        "['   #', 'SC G']",
        "[['.', '.', '.', '#'],\n ['S', 'C', ' ', 'G']]",
        "[['.' '.' '.' '#']\n ['S' 'C' '.' 'G']]",
        "[[b'F' b'F' b'F' b'#']\n [b'S' b'C' b'F' b'G']]",
        'maze = """\n...#\nSC.G\n"""',
    ],
    "S..G\n.CC.": ["S\t\t\tG\n\tC\tC\t", "S\t\t\tG\n\tC\tC", "S . . G\n. C C ."],
    "....\n....\nSCCG": ["\t\t\t\n\t\t\t\nS\tC\tC\tG\n"],
    "#####\n#G#.#\n#.#.#\n#..S#\n#####": [
        "#####\n#G# #\n# # #\n#  S#\n#####",
        "  #####\n  #G# #\n  # # #\n  #  S#\n  #####\n",
        "# # # # #\n# G #   #\n#   #   #\n#     S #\n# # # # #",
    ],
    "SCG": ["S C G", "\n\t\nS\tC\tG\n\t", "SCG", "['S', 'C', 'G']", "['SCG']"],
    "S...\n.H.H\n...H\nH..G": ["SFFF\nFHFH\nFFFH\nHFFG", 'FrozenLake 4x4\n["SFFF", "FHFH", "FFFH", "HFFG"]'],
    "S.\nHG": ['"2x2": [\n  "SF",\n  "HG",\n],', 'MAPS = {"2x2": ["SF", "HG"]}', "## My lake\nSF\nHG"],
    "S..G\n....\n0120": [
        "S..G\n....\nwind strength = [0, 1, 2, 0]",
        "S..G\n....\n0120",
        "S . . G\n. . . .\n0 1 2 0\n",
        "S..G\n....\n\nWind: 0, 1, 2, 0",
        "S\t\t\tG\n\t\t\t\n0\t1\t2\t0",
        "['S..G', '....', '0120']",
    ],
}


@pytest.mark.parametrize(("text", "reading"), [(text, key) for key, texts in READINGS.items() for text in texts])
def test_it_is_read_as_meant(text, reading):
    assert read_map(text).text == reading


def test_the_reading_shows_the_size_the_wind_and_what_was_skipped():
    drawn = read_map("A windy world\nS..G\n....\n0120")
    assert (drawn.rows, drawn.wind, drawn.summary) == (("S..G", "...."), (0, 1, 2, 0), "2 rows × 4 columns, with wind")
    assert drawn.skipped == [(1, "A windy world", "a title")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("0120", "empty"),
        ("S..\n.G", "line 2: .*ragged: row 2"),
        ("S.\n...\n..G", "line 1: .*ragged: row 1"),
        ("S..\n\n..G", "ragged: row 2"),
        ("####\n#S #\n# G\n####", "ragged: row 3"),
        ("S..\n.xG", "'x' at row 2, column 2"),
        ("Sxo\n..G", "'x' at row 1, column 2"),
        ("Sxyz\n...G", "'x' at row 1, column 2"),
        ("S.ß\n..G", "'ß' at row 1, column 3"),
        ("o  o  o  o\nx  C  C  T", "'o' at row 1, column 1 is not a tile. Nor is 'x' or 'T'"),
        ("SFF   (S: start)\nFHF   (F: ice)\nFFG   (G: goal)", "line 1: '.S: start.' stands beside the tiles"),
        ("SFF   (S: starting point)\nFHF\nFFG", "line 1: .* stands beside the tiles"),
        ("SFF\nFHF\nFFG  <- the goal", "line 3: .* stands beside the tiles"),
        ('{"a": ["SF", "FG"], "b": ["SH", "FG"]}', "several maps"),
        ("S   G", "padding or free cells"),
        ("S  #\n#  G", "padding or free cells"),
        ("S #\n  G", "padding or free cells"),
        ("S..G\n012", "line 2: the wind needs a digit for each of the 4 columns"),
        ("0120\nS..G", "'0' at row 1"),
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


FORMS = {
    "plain": lambda rows: "\n".join(rows),
    "padded": lambda rows: "\n".join(map(" ".join, rows)),
    "cells": lambda rows: "\n".join(map("\t".join, rows)).replace(".", ""),
    "CSV": lambda rows: "\n".join(map(",".join, rows)).replace(".", ""),
    "strings": repr,
    "lists": lambda rows: repr(list(map(list, rows))).replace(".", " "),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_map_reads_back_the_same_and_a_slip_changes_no_other_row(form):
    rng = random.Random(form)
    for _ in range(100):
        width = rng.randint(2, 8)
        rows = ["".join(rng.choices(".....#CHSG", k=width)) for _ in range(rng.randint(2, 6))]
        rows[0] = "S" + rows[0][1:]
        text = FORMS[form](rows)
        assert read_map(text).rows == tuple(rows), text
        at = rng.randrange(len(text))
        try:
            spoilt = read_map(text[:at] + rng.choice(["", "x", "#", " "]) + text[at + 1 :])
        except rl.ReadingError:
            continue
        if spoilt.shape == (len(rows), width):  # any other size shows in the summary
            assert sum(row != other for row, other in zip(rows, spoilt.rows, strict=True)) <= 1, text


@pytest.mark.parametrize(
    ("text", "cells", "tile", "painted"),
    [
        ("s.\n.g", 1, "#", "S#\n.G"),
        ("S#\n.G", 1, "#", "S.\n.G"),
        ("S.\n.G", 2, "S", "..\nSG"),
        ("S.\n.G", [1, 2], "S", "..\nSG"),
        ("S#.G\n0 1 2 0", [1, 2, 2], "H", "SHHG\n0120"),
        ("S#.G", [1, 2], "#", "S##G"),
        ("S##G", [1, 2], "#", "S..G"),
        ("S#CG", [1, 2], ".", "S..G"),
        ("S.\n.G", [-1, 4, (0, 2), (-1, 0), (1, 0)], "C", "S.\nCG"),
        ("S.\n.G", [9], "S", "S.\n.G"),
    ],
)
def test_painting(text, cells, tile, painted):
    assert paint(text, cells, tile) == painted
