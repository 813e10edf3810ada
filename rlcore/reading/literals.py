"""Python and JSON literals as nested lists of text. They are parsed, and never run."""

import ast
import re
import threading
from typing import NamedTuple

from rlcore.reading.items import Item
from rlcore.reading.lines import Line

OPENING = re.compile(r"\s*(?:[^\W\d]\w* ?= ?)?(?:(?:\w+\.)?(?:array|matrix)\()?[\[({]")
_NUMPY_TYPE = re.compile(r"(?:as)?array|matrix|(?:u?int|float|str|bool)[\d_]+")
_COORDINATE = re.compile(r"-?\d+|True|False")
_DEEPEST = 8
_PARSING = threading.Lock()  # in Python 3.11, two threads in ast.parse at once can raise SystemError


class Literal(NamedTuple):
    line: int
    text: str = ""  # of a single value
    parts: "list[Literal] | None" = None  # of a list, tuple or dictionary
    keys: "list[Literal] | None" = None

    def items(self) -> list[Item]:
        """A list's values, or nothing if it holds lists. Beside a plain value, (0, 1) is a state's name."""
        parts = self.parts or []
        inner = [each.text for part in parts for each in part.parts or []]
        if all(part.parts is not None for part in parts) or not all(map(_COORDINATE.fullmatch, inner)):
            return []
        return [Item(p.text if p.parts is None else f"({','.join(x.text for x in p.parts)})", p.line) for p in parts]


def read_literals(lines: list[Line]) -> list[Literal] | None:
    """The lists that the lines hold, or None if they hold anything else. A bare name stands for itself."""
    if not lines or not OPENING.match(lines[0].text):
        return None
    numbers = [line.number for line in lines]

    def literal(node: ast.expr | None, depth: int = 0) -> Literal:
        if node is None or depth > _DEEPEST:
            raise ValueError
        line = numbers[node.lineno - 1]
        match node:
            case ast.List(parts) | ast.Tuple(parts):
                return Literal(line, parts=[literal(part, depth + 1) for part in parts])
            case ast.Dict(keys, parts):
                return Literal(line, "", *([literal(part, depth + 1) for part in side] for side in (parts, keys)))
            case ast.Call(ast.Attribute(ast.Name(), name) | ast.Name(name), [value]) if _NUMPY_TYPE.fullmatch(name):
                return literal(value, depth + 1)
            case ast.Attribute(ast.Name(), "True_" | "False_" as name):
                return Literal(line, name[:-1])
            case ast.BinOp(above, ast.Div(), below):
                return Literal(line, f"{literal(above, depth + 1).text}/{literal(below, depth + 1).text}")
            case ast.Constant(bytes() as letters):
                return Literal(line, letters.decode())
            case ast.Name(name):
                return Literal(line, "" if name == "null" else name)
        value = ast.literal_eval(node)
        return Literal(line, "" if value is None else str(value))

    try:
        with _PARSING:
            statements = ast.parse("\n".join(line.text.strip() for line in lines)).body
        found = [literal(each.value if isinstance(each, ast.Expr | ast.Assign) else None) for each in statements]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):  # the last two mean too deeply nested
        return None
    one_a_line = len({each.line for each in found}) == len(found)
    return found if one_a_line and all(each.parts is not None for each in found) else None
