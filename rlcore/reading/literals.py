"""Python and JSON literals as nested lists of text. They are parsed, and never run."""

import ast
import re
import threading
from typing import NamedTuple

from rlcore.reading.lines import Line

OPENING = re.compile(r"\s*(?:[^\W\d]\w* ?= ?)?(?:\w+\.array\(|array\()?[\[({]")
_DEEPEST = 8
_PARSING = threading.Lock()  # in Python 3.11, two threads in ast.parse at once can raise SystemError


class Literal(NamedTuple):
    line: int
    text: str = ""  # of a single value
    parts: "list[Literal] | None" = None  # of a list, tuple or dictionary
    keys: "list[Literal] | None" = None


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
            case ast.Call(ast.Attribute(ast.Name("np" | "numpy")) | ast.Name("array"), [value]):  # as NumPy prints
                return literal(value, depth + 1)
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
