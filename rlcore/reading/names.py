"""Numbering the names in a text."""

from rlcore.reading.items import Item
from rlcore.reading.report import ReadingError

MAX_TYPED_STATES = 100


class Names:
    """Names in order of first appearance. They match in any letter case, and keep their first spelling."""

    def __init__(self, kind: str, limit: int | None = None) -> None:
        self.kind, self.limit = kind, limit
        self.first: dict[str, Item] = {}
        self.spellings: list[str] = []
        self._indices: dict[str, int] = {}

    def __contains__(self, name: Item) -> bool:
        return name.key in self._indices

    def index(self, name: Item) -> int:
        key = name.key
        if key not in self._indices:
            if not name.text:
                raise ReadingError(f"the {self.kind} is missing.", name.line)
            name.check_name()
            if len(self.spellings) == self.limit:
                raise name.refusal(f"{{}} is one {self.kind} too many. The limit is {self.limit} {self.kind}s.")
            self._indices[key], self.first[key] = len(self.spellings), name
            self.spellings.append(" ".join(name.text.split()))
        return self._indices[key]
