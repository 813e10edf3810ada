"""Reading and editing maps as text."""

import re
import unicodedata

FREE, WALL, CLIFF, START, GOAL = TILES = ".#CSG"
HOLE = "H"
MAX_SIDE = 30
MAX_MAP_CHARACTERS = 20_000

LEGEND = "Use . for a free cell, # for a wall, C for cliff, S for the start and G for a goal."
_CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060"))


def read_rows(text: str) -> tuple[str, ...]:
    """A rectangle of tiles, from a map as people type it. It may still lack a start or a goal."""
    if len(text) > MAX_MAP_CHARACTERS:
        raise ValueError(f"The map is too large: {len(text):,} characters. The limit is {MAX_SIDE} × {MAX_SIDE} cells.")
    # NFKC turns the ellipsis that editors make of three dots back into them. No tile is blank,
    # so spaces and tabs can only be padding.
    lines = _CODE_FENCE.sub("", unicodedata.normalize("NFKC", text).translate(_INVISIBLE)).strip().splitlines()
    rows = tuple("".join(line.split()) for line in lines)
    if not rows:
        raise ValueError(f"The map is empty. {LEGEND}")
    width = max(map(len, rows))
    if max(len(rows), width) > MAX_SIDE:
        raise ValueError(f"The map is too large: {len(rows)} × {width}. The limit is {MAX_SIDE} × {MAX_SIDE} cells.")
    for number, row in enumerate(rows, 1):
        for column, tile in enumerate(row, 1):
            if tile not in TILES + TILES.lower():
                raise ValueError(f"Unknown character {tile!r} at row {number}, column {column}. {LEGEND}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The rows are ragged: row {number} has length {len(row)} and row 1 has length {len(rows[0])}. "
                "All rows need the same length."
            )
    return tuple(row.upper() for row in rows)


def paint(text: str, cell: int, tile: str) -> str:
    """The map with one cell changed. The start moves; any other tile painted on itself is rubbed out."""
    rows = read_rows(text)
    tiles, width = "".join(rows), len(rows[0])
    if tile == START:
        tiles = tiles.replace(START, FREE)
    tiles = tiles[:cell] + (FREE if tiles[cell] == tile else tile) + tiles[cell + 1 :]
    return "\n".join(tiles[head : head + width] for head in range(0, len(tiles), width))
