"""Pasted text as plain numbered lines, without what an editor, Markdown or LaTeX put round them."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from rlcore import checks
from rlcore.reading.report import ReadingError, Skipped

MAX_CHARACTERS = 100_000
WIDE = "   "  # stands for any gap of three spaces or more

_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width letters, digits and signs
    | dict(zip("、。“”„‘’′⟨⟩−–—‐‑", ",.\"\"\"'''()-----", strict=True))
    | dict.fromkeys("\ufeff\u200b\u2060\xad", "")
    | {"…": "..."}
)
_FENCE = re.compile(r"```\w*|~~~\w*|\"{3}|'{3}|sep=.")
_RULE = re.compile(r"[-=_*+|: \t]+|>+ *")  # or an empty prompt
_COMMENT = re.compile(
    r"^(?:#(?![\d,;\t])|//|%).*|(?<=\s)(?:#(?![\d,;]|N/A|[A-Z/0]+[!?])|//(?! ?\w+, ?-?\d))[^\t|]*[\t|]*$"
)
_LEFT_OUT = re.compile(r"#.* \d[\d,]* more (?:row|variable).*|.*\s(?:\.\.\.\s.*|\\)|\.\.+(?:\s+\.\.+)+")
# Each group of rewrites is tried only on a line that holds one of its signs.
_REWRITES: dict[str, list[tuple[str, str | Callable[[re.Match[str]], str]]]] = {
    '>"': [
        (r"<([^<>,]*,[^<>]*)(?<![-=])>", r"(\1)"),
        (r"^(?:>+ )+", ""),  # a quotation, or Python's prompt
        (r'^"([^"]*)"[,;\t]*$', r"\1"),  # a whole line in one cell of a spreadsheet
        (r'^([^",;]*[,;])"(?=[^\W\d][^",;]*[,;][^"]*\d)([^"]*)"$', r"\1\2"),  # or beside its label
    ],
    "\\": [
        (r"\\begin\{(?:tabular|array)\}\{[^{}]*\}|\\(?:begin|end)\{[\w*]+\}(?:\[\w+\])?", ""),
        (r"\\(?:hline|(?:top|mid|bottom)rule|centering|item|left|right)\b|\\\\(?:\s|$)|\\[][()]", ""),
        (r"\\(?:text\w{0,2}|math\w{2,3})\{([^{}]*)\}", r"\1"),
        (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2"),
        (r"\\xrightarrow\{([^{}]*)\}", r"→\1→"),
        (r"\\(?:to|(?:long)?[rR]ightarrow)(?![a-z])", "→"),
        (r"\\q?quad\b", WIDE),
        (r"\\[,;: ]", " "),
        (r"\\[lc]?dots\b", "..."),
        (r"\\times(?![a-z])", "×"),
        (r"\\gamma\b", "γ"),
        (r"\\langle\b|\\\{", "("),
        (r"\\rangle\b|\\\}", ")"),
        (r"\\(?=[%_])", ""),
    ],
    "$`": [(r"(?<![^\s,;:&|(])(?:\$\$?|`)|(?:\$\$?|`)(?![^\s,;:.&|)])", "")],  # round a formula or code
    ">→⟶⇒➔➜➝↦": [
        (r"(?<!-)-{1,3}[(\[]([^][()]*)[)\]]-{0,3}[>→]", r"→\1→"),  # an arrow that carries a reward
        (r"(?<= )-{1,2}([^\W\d]\w*)-{1,2}>", r"→\1→"),  # or an action
        (r"(?:-{1,3}|={1,2})>|[⟶⇒➔➜➝↦]", "→"),
    ],
    " ": [(r" {2,}", lambda gap: WIDE if len(gap[0]) > 2 else " ")],
    "\t": [(r" *\t *", "\t")],
}
_LATEX_ROW = re.compile(r"[\d$] ?&|& ?[-\d$]|\\(?:\\|hline)$")
_REWARD_IN_ARROW = re.compile(r"[^\s,;>→] ?(?:-[-+]?[\d.]{1,20}|-[- +]{1,3}[\d.]{1,20} ?)-{1,2}>")


class Line(NamedTuple):
    number: int
    text: str
    printed: str = ""  # with its spaces as they were

    @property
    def bare(self) -> str:
        """Without the empty cells that a spreadsheet puts round it."""
        return self.text.strip(" \t,;")


def plain_lines(text: str, limit: int) -> list[Line]:
    """Every line but code fences, with one kind of space, dash and quote."""
    if len(checks.instance("text", text, str, "a string")) > limit:
        raise ReadingError(f"The text is too long: {len(text):,} characters, and the limit is {limit:,}.")
    text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    lines = re.sub(r"[^\S\t\n]", " ", "\n".join(text.splitlines())).split("\n")
    return [Line(number, line) for number, line in enumerate(lines, 1) if not _FENCE.fullmatch(line.strip())]


def content_lines(text: str, skipped: list[Skipped], keep: re.Pattern[str] | None = None) -> list[Line]:
    """The lines that say something, with tabs between a table's cells. A line that matches `keep` is no comment."""
    lines = []
    for number, printed, _ in plain_lines(text, MAX_CHARACTERS):
        if not (line := printed.strip(" ")):
            continue
        if "  " in printed + " " * line.startswith("#") * 2 and _LEFT_OUT.fullmatch(line[:2000]):
            cause = "part of this table was left out or wrapped when it was printed. Save it as CSV, and use that."
            raise ReadingError(cause, number, line, "print(table.to_csv())")
        if (comment := _COMMENT.search(line)) and not (keep and keep.fullmatch(line)):
            skipped.append(Skipped(number, comment[0], "a comment"))
            line = line[: comment.start()]
        if (inside := _REWARD_IN_ARROW.search(line)) and not re.search(r"\w\+\d", line):
            cause = "a number inside an arrow is ambiguous, as its dash may be a minus."
            raise ReadingError(cause, number, inside[0][1:].strip(), "A → -1 → B")
        line = without_bars(line.replace("&", "\t") if "&" in line and _LATEX_ROW.search(line) else line)
        present = set(line)
        for signs, rewrites in _REWRITES.items():
            if not present.isdisjoint(signs):
                for pattern, plain in rewrites:
                    line = re.sub(pattern, plain, line)
        if line.strip(' \t,;"') and not _RULE.fullmatch(line):
            lines.append(Line(number, line.strip(" "), printed.rstrip()))
    return lines


def without_bars(line: str) -> str:
    """A row of a Markdown table, as a spreadsheet would paste it."""
    row = line.strip()
    return re.sub(r"(?<!\\)\|", "\t", row[1:].removesuffix("|")) if row.startswith("|") else line
