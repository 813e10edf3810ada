from rlcore.ui.controls import Slider, Tabs
from rlcore.ui.settings import Settings


class Stops(Tabs):
    """A link numbers the tour's stops from 1."""

    def write(self, value: str) -> list[str]:
        return [value.partition(" ")[0]]

    def read(self, texts: list[str], s: Settings) -> str | None:
        return next((stop for stop in self.offer(s) if self.write(stop) == texts[-1:]), None)


class Tour(Settings):
    prefix = "start"

    tab = Stops("Stop", lambda s: s.tabs[0], lambda s: s.tabs)
    wins = Slider("Walks from B", 3, 1, 9, 1)  # where the first stop's scrubber starts

    @classmethod
    def key(cls, name: str) -> str:
        return super().key("stop" if name == cls.tab.name else name)
