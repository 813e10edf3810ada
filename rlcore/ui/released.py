"""Links from releases 0.1 and 0.2 named a tab by its label. This table sends each to the view that answers it now."""

from collections.abc import Mapping
from urllib.parse import parse_qs

# A page's prefix -> an old label -> the tab's name, and any settings that bring up the old tab's subject.
MOVED_TABS = {
    "walk": {"Learning": "race", "Step sizes": "steps&many=true", "Batch": "batch"},
}


def upgraded(prefix: str, link: Mapping[str, list[str]]) -> dict[str, list[str]]:
    label = link.get(f"{prefix}_tab", [""])[-1]
    moved = MOVED_TABS.get(prefix, {}).get(label)
    return {**link, **{f"{prefix}_{name}": texts for name, texts in parse_qs(moved and f"tab={moved}").items()}}
