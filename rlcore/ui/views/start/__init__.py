"""The tour's settings."""

from rlcore.ui.controls import Slider
from rlcore.ui.settings import Settings


class Tour(Settings):
    prefix = "start"

    wins = Slider("Walks from B", 3, 1, 9, 1)  # where the first stop's bar starts

    @classmethod
    def key(cls, name: str) -> str:
        return super().key("stop" if name == cls.tab.name else name)
