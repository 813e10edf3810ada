"""The texts that a visitor has put in one box, so that whatever replaces one does not lose it."""

from dataclasses import dataclass, field

_MOST_DRAFTS = 10


@dataclass
class Drafts:
    texts: list[str] = field(default_factory=list)  # the latest is last
    _tool: str | None = None

    def add(self, text: str, was: str, tool: str | None) -> None:
        """Going on with the same tool, such as the keyboard or the brush, revises a draft. All else begins one."""
        if tool and tool == self._tool and self.texts[-1:] == [was]:
            self.texts.pop()
        self.texts = [*(other for other in self.texts if other != text), text][-_MOST_DRAFTS:]
        self._tool = tool

    def other_than(self, shown: str) -> str | None:
        return next((text for text in reversed(self.texts) if text != shown and text.strip()), None)

    def put_away(self, shown: str) -> None:
        """To the back of the queue, so that bringing drafts back one after another reaches them all."""
        self.texts.sort(key=lambda text: text != shown)
