"""Each page's definition, for whatever lists or visits them all."""

import runpy
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from rlcore.ui.controls import Choice
from rlcore.ui.page import Page
from rlcore.ui.settings import Settings


def read_page(script: Path) -> Page[Any]:
    """A page's script defines PAGE, and shows it only when Streamlit runs it."""
    return runpy.run_path(str(script))["PAGE"]


def address_of(page: Page[Any], *choices: Choice) -> str:
    """It always names the tab, since an address with no query opens a page as the visitor left it."""
    s = page.defaults.changed(*choices)
    tab = s.controls()[Settings.tab.name]
    link = {s.key(tab.name): tab.write(s.tab)} | s.link()
    return f"{Path(page.script).stem}?{urlencode(link, doseq=True)}"
