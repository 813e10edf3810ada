"""Numbers as people type them. Nothing typed is evaluated as code."""

import re
import unicodedata

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(rf"([+-]?) ?(?:({_DECIMAL})(?: ?/ ?({_DECIMAL}))?|(inf|infinity|∞|nan)|([¼-¾⅐-⅞]))", re.IGNORECASE)
_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋⁄∕／．٫", "------+///..")
_LONGEST = 400


def read_number(text: str) -> float | None:
    """3.125, 3,125, 25/8, −0.5, +1, .5, ½ or 1e-3 as a float, which may not be finite; else None."""
    text = " ".join(text.translate(_PLAIN_SIGNS).split())
    if len(text) > _LONGEST or not (match := _NUMBER.fullmatch(text)):
        return None
    sign, above, below, endless, glyph = match.groups()
    if endless:
        return float("nan")
    numerator = unicodedata.numeric(glyph) if glyph else float(above.replace(",", "."))
    denominator = float((below or "1").replace(",", "."))
    return (-numerator if sign == "-" else numerator) / denominator + 0.0 if denominator else float("nan")
