"""Reading and editing maps as text."""

import csv
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral

from rlcore import checks
from rlcore.reading.lines import Line, plain_lines, without_bars
from rlcore.reading.literals import read_literals
from rlcore.reading.report import ReadingError, Skipped, shown, with_example
from rlcore.words import count

FREE, WALL, CLIFF, START, GOAL, HOLE = ".", "#", "C", "S", "G", "H"
TILES = FREE + WALL + CLIFF + START + GOAL + HOLE
MAX_SIDE = 30
MAX_MAP_CHARACTERS = 20_000

LEGEND = "Use . for a free cell, # for a wall, C for cliff, H for a hole, S for the start and G for a goal."
_LIMIT = f"The limit is {MAX_SIDE} × {MAX_SIDE} cells."
_SPELLINGS = {spelling: tile for tile in TILES for spelling in (tile, tile.lower())} | dict.fromkeys("Ff ", FREE)
_MARKED_FREE = re.compile("[.Ff]")
_AS_A_CELL = re.compile(r"""["']|(?<![,;])[,;]+$""")  # what a whole row gains in a CSV file or in code
_KEY = re.compile(r"""^\s*["'][^"']*["'] ?: ?(?=\[)""")
_TABLE_RULE = re.compile(r"\s*[|+][-+|: ]*")
_WIND = re.compile(r"(?:wind[a-z ]{0,20})?[\s:=,;\[]*([0-9][0-9\s,;]*)\]?", re.IGNORECASE)


@dataclass(frozen=True)
class MapReading:
    """A rectangle of tiles, which may still lack a start or a goal."""

    rows: tuple[str, ...]
    wind: tuple[int, ...] = ()  # how many cells each column pushes upwards, if the map says
    skipped: list[Skipped] = field(default_factory=list, compare=False)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def summary(self) -> str:
        height, width = self.shape
        return f"{count(height, 'row')} × {count(width, 'column')}{', with wind' if any(self.wind) else ''}"

    @property
    def text(self) -> str:
        return "\n".join([*self.rows, "".join(map(str, self.wind))]).strip()


@with_example("S..#\n.C.G")
def read_map(text: str) -> MapReading:
    """A row a line, as text, spreadsheet cells or a Python list. A last row of digits is the wind."""
    if len(checks.instance("text", text, str, "a string")) > MAX_MAP_CHARACTERS:
        raise ReadingError(f"The map is too large: {len(text):,} characters. {_LIMIT}")
    skipped: list[Skipped] = []
    lines = _without_words(_without_rules(plain_lines(text, MAX_MAP_CHARACTERS)), skipped)
    lines = _from_python(lines) or lines
    wind, last = "", next((line for line in reversed(lines) if line.bare), Line(0, ""))
    if digits := _WIND.fullmatch(last.text.strip()):
        wind, lines = re.sub(r"\D", "", digits[1]), lines[: lines.index(last)]
    if not any(line.bare for line in lines):
        raise ReadingError(f"The map is empty. {LEGEND}")
    _check_tiles(lines)
    rows = _tiles(_from_cells(lines) or _from_characters(lines))
    if wind and len(wind) != len(rows[0]):
        cause = f"the wind needs a digit for each of the {len(rows[0])} columns, and has {len(wind)}."
        raise ReadingError(cause, last.number, last.text.strip(), "S..G\n0120")
    return MapReading(rows, tuple(map(int, wind)), skipped)


def paint(text: str, cells: int | Iterable[int | tuple[int, int]], tile: str) -> str:
    """The map after a stroke over cells, given by number or as (row, column). Those outside it are ignored.

    The start moves to the stroke's end. A stroke over nothing but its own tile rubs that out.
    """
    drawn = read_map(text)
    (height, width), grid = drawn.shape, [list(row) for row in drawn.rows]
    places = (
        divmod(int(cell), width) if isinstance(cell, int | Integral) else cell
        for cell in (cells if isinstance(cells, Iterable) else [cells])
    )
    stroke = [(row, column) for row, column in places if 0 <= row < height and 0 <= column < width]
    if checks.one_of("tile", tile, list(TILES)) == START and stroke:
        grid, stroke = [list(row.replace(START, FREE)) for row in drawn.rows], stroke[-1:]
    if all(grid[row][column] == tile for row, column in stroke):
        tile = FREE
    for row, column in stroke:
        grid[row][column] = tile
    return MapReading(tuple(map("".join, grid)), drawn.wind).text


def _without_rules(lines: list[Line]) -> list[Line]:
    """Markdown's bars as tabs. Its tables must have a header, so an empty one is no row of the map."""
    kept: list[Line] = []
    for number, text, _ in lines:
        if not ("-" in text and _TABLE_RULE.fullmatch(text)):
            kept.append(Line(number, without_bars(text)))
        elif kept and not kept[-1].text.strip() and "+" not in text:
            kept.pop()
    return kept


def _without_words(lines: list[Line], skipped: list[Skipped]) -> list[Line]:
    """Drops a title above the map or a key below it: lines of words, unless they begin as a row or the wind does."""

    def is_words(text: str) -> bool:
        words = "".join(re.findall(r"(?<![.#\w])[^\W\d]{2,}", text.lower()))
        is_listed = re.search(r"[][]|(?i:^wind\b.*\d[\s,]*\d)", text)
        return (len(set(words) - set(_SPELLINGS)) > 2 or text.endswith(":")) and not is_listed

    drawn = [line for line in lines if line.bare and not is_words(line.text.strip())]
    if not drawn:
        return lines
    width = len(re.sub(rf"(?i)[\s,;]|[^{TILES}F].*", "", drawn[0].text))
    as_a_row = re.compile(
        rf"(?i)(?!#+ \w)(?:[\s,;]*[{TILES}F]){{{max(width, 2)}}}(?!\w)|\S{{{len(drawn[0].text)}}}$|\s*\S\t"
    )
    outside = [line for line in lines if not drawn[0].number <= line.number <= drawn[-1].number]
    words = [line for line in outside if is_words(line.text.strip()) and not as_a_row.match(line.text)]
    skipped += [Skipped(line.number, line.bare, "a title" if line < drawn[0] else "a note") for line in words]
    numbers = {line.number for line in words}
    return [line for line in lines if line.number not in numbers]


def _from_python(lines: list[Line]) -> list[Line] | None:
    """A list of rows, each a string or a list of cells, as a spreadsheet would paste it."""
    lines = [line for line in lines if line.text.strip()]
    if lines and _KEY.match(lines[0].text):  # an entry of a dictionary, as Gymnasium lists its lakes
        lines[0] = Line(lines[0].number, _KEY.sub("", lines[0].text))
        lines[-1] = Line(lines[-1].number, lines[-1].text.rstrip(", "))
    printed = [Line(number, re.sub(r"(?<=['\"])\]$", "],", text.rstrip())) for number, text, _ in lines]  # by NumPy
    found = read_literals(lines) or read_literals(printed) or []
    while len(found) == 1 and len(inner := found[0].parts or []) == 1 and inner[0].parts:
        found = inner
    if any(each.keys for each in found):
        raise ReadingError("this dictionary holds several maps. Keep one.", lines[0].number)
    rows = (found[0].parts or []) if len(found) == 1 else found
    if all(len(row.text) == 1 for row in rows):  # the cells of a single row
        rows = found
    return [
        Line(row.line, "\t".join([cell.text for cell in row.parts] if row.parts else row.text.replace("\t", "")))
        if row.parts or not _MARKED_FREE.search(row.text)
        else Line(row.line, row.text)
        for row in rows
    ]


def _from_cells(lines: list[Line]) -> list[Line] | None:
    """A table with a tile in each cell, where a blank cell is free. None if the map is no such table."""
    text = "".join(line.text for line in lines)
    delimiter = max("\t,;", key=text.count)
    table = [(number, next(csv.reader([row], delimiter=delimiter), [])) for number, row, _ in lines if row.strip(" ")]
    if delimiter not in text or any(len(cell.strip()) > 1 for _, cells in table for cell in cells):
        return None
    rows = [Line(number, "".join(cell.strip() or " " for cell in cells)) for number, cells in table]
    is_marked, is_even = _MARKED_FREE.search(text), len({len(row.text) for row in rows}) == 1
    if is_even and not is_marked:
        return rows
    drawn = _trimmed(rows)
    if len({re.sub(r"\S", "x", row.text.strip()) for row in drawn}) == 1 and (
        is_marked or " " not in drawn[0].text.strip()
    ):
        return _packed(drawn)  # blanks that leave every row the same shape are only padding
    return drawn if is_marked else _filled(rows)


def _from_characters(lines: list[Line]) -> list[Line]:
    """Spaces are padding in a map that marks its free cells. Otherwise they may be the free cells."""
    rows = _trimmed([Line(number, _AS_A_CELL.sub("", text)) for number, text, _ in lines])
    packed, texts = _packed(rows), [row.text for row in rows]
    if _MARKED_FREE.search("".join(texts)) or not any(" " in text for text in texts):
        return packed
    if len({len(row.text) for row in packed}) == 1:
        if all(text.strip() in (row.text, " ".join(row.text)) for text, row in zip(texts, packed, strict=True)):
            return packed
    elif "".join(text[1::2] for text in texts).strip():
        return rows if all(text.startswith(WALL) for text in texts) else _filled(rows)
    elif len(set(map(len, texts))) == 1 and set(texts[0][::2]) == {WALL}:  # a space after every cell
        return [Line(number, text[::2]) for number, text, _ in rows]
    number, text, _ = next(row for row in rows if " " in row.text)
    raise ReadingError(
        "the spaces are ambiguous: they may be padding or free cells. Type . for a free cell.", number, text
    )


def _packed(rows: list[Line]) -> list[Line]:
    return [Line(number, "".join(text.split())) for number, text, _ in rows]


def _trimmed(lines: list[Line]) -> list[Line]:
    """Without the blank lines around them, the margin that they share, and trailing spaces."""
    drawn = [line.number for line in lines if line.text.strip()]
    lines = [line for line in lines if drawn and drawn[0] <= line.number <= drawn[-1]]
    texts = textwrap.dedent("\n".join(line.text.rstrip() for line in lines)).split("\n")
    return [Line(line.number, text) for line, text in zip(lines, texts, strict=False)]


def _filled(rows: list[Line]) -> list[Line]:
    """Editors drop the blanks that end a row, so they are put back."""
    width = min(max(len(row.text.rstrip()) for row in rows), MAX_SIDE + 1)
    return [Line(number, text.rstrip().ljust(width)) for number, text, _ in rows]


def _check_tiles(lines: list[Line]) -> None:
    rows = [(line.number, _AS_A_CELL.sub("", line.bare)) for line in lines if line.bare]
    unknown = [(row, sign) for row in rows for sign in row[1] if sign not in _SPELLINGS and sign not in "\t,;"]
    if not unknown:
        return
    (number, text), sign = unknown[0]
    if beside := re.fullmatch(rf"(?i)((?:[{TILES}F][\s,;]*?){{2,}})[\s,;]+(\W*(?:\w\W+)?[^\W\d]{{3}}.*)", text[:300]):
        cause = f"{shown(beside[2])} stands beside the tiles, and is no part of a map. Put it below the map."
        raise ReadingError(cause, number, beside[2])
    row, column = rows.index((number, text)) + 1, len(re.sub(r"[\s,;]", "", text[: text.index(sign)])) + 1
    others = list(dict.fromkeys(other for _, other in unknown))[1:6]
    also = f" Nor is {' or '.join(map(repr, others))}." if others else ""
    raise ReadingError(f"{sign!r} at row {row}, column {column} is not a tile.{also} {LEGEND}", number, sign)


def _tiles(rows: list[Line]) -> tuple[str, ...]:
    if not (width := max((len(row.text) for row in rows), default=0)):
        raise ReadingError(f"The map is empty. {LEGEND}")
    if max(len(rows), width) > MAX_SIDE:
        raise ReadingError(f"The map is too large: {len(rows)} × {width}. {_LIMIT}")
    lengths = [len(row.text) for row in rows]
    usual = max(lengths, key=lengths.count)
    for row, (number, text, _) in enumerate(rows, 1):
        if len(text) != usual:
            cause = f"the rows are ragged: row {row} has length {len(text)} and row {lengths.index(usual) + 1} has"
            raise ReadingError(f"{cause} length {usual}. All rows need the same length.", number, text)
    if stray := next((row for row in rows if set(row.text) - set(_SPELLINGS)), None):
        raise ReadingError("a cell holds more than one tile. Part all the tiles in one way, or none.", stray.number)
    return tuple("".join(_SPELLINGS[tile] for tile in row.text) for row in rows)
